#include "app/overlays/choke_study.hpp"

#include <algorithm>
#include <span>

#include "app/overlays/choke_marks.hpp"

namespace wayfare {

void ChokeStudy::count_afresh() {
    counted_ = {};
    chokes_.clear();
    is_outdated_ = false;
}

void ChokeStudy::command_issued(const Command& command) {
    is_outdated_ |= !chokes_.empty() &&
                    is_one_of<command::Paint, command::SetDoor, command::RemoveDoor,
                              command::SetLink, command::RemoveLink, command::RemoveLevel>(command);
}

void ChokeStudy::ticked() {
    if (const pathing::QueueCount& count = editor_.simulation().queues(); count.is_new)
        counted_.add(count);
}

void ChokeStudy::update(double seconds) {
    constexpr std::size_t most_drawn = 64;
    constexpr double least_lost_seconds = 1;
    if (!is_solid()) return count_afresh();
    // A list that changed at every frame could not be read or clicked.
    since_listed_ += seconds;
    if (since_listed_ < 0.5) return;
    since_listed_ = 0;
    chokes_ = counted_.worst(most_drawn);
    std::erase_if(chokes_, [](const Choke& choke) { return choke.lost < least_lost_seconds; });
}

void ChokeStudy::draw_ground(const MapPainter& painter) {
    if (drawn_) draw_choke_heat(painter, editor_.world(), chokes_);
}

void ChokeStudy::draw(const MapPainter& painter) {
    const std::size_t listed = std::min(chokes_.size(), most_listed);
    if (drawn_) draw_choke_labels(painter, editor_.world(), std::span(chokes_).first(listed));
}

}  // namespace wayfare
