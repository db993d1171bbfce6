#include "app/overlays/sealed_study.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "app/editor/frame_share.hpp"
#include "app/overlays/footprints.hpp"
#include "engine/sim/reversal.hpp"

namespace wayfare {

Rgb colour_of_access(Access access) {
    return std::array<Rgb, 4>{0, 0xff2d95, 0x22d3ee, 0xffa41b}[static_cast<std::size_t>(access)];
}

SealedStudy::Job::Job(const Simulation& simulation, const Question& question)
    : world(simulation.world()),
      home(question.home),
      builder(world, simulation.settings().movement, simulation.kinds()[question.kind]) {}

void SealedStudy::Job::advance(pathing::Work budget) {
    if (search) {
        search->advance(budget);
        return;
    }
    builder.lay_rows(world);
    if (builder.done()) search.emplace(builder.grid(), home);
}

void SealedStudy::ask(std::optional<Question> question) {
    if (question == question_) return;
    question_ = question;
    job_.reset();
    answer_.reset();
}

void SealedStudy::command_issued(const Command& command) {
    if (is_one_of<command::RemoveKind, command::AddLevel, command::RemoveLevel>(command)) ask({});
    commanded_ |= !is_about_agents(command);
}

void SealedStudy::update(double /*seconds*/) {
    const Simulation& simulation = editor_.simulation();
    if (!question_) return;
    // A job under way runs to its end, or painting without pause would never show an answer.
    if (!job_ && (!answer_ || commanded_ || world_version_ != simulation.world_version())) {
        job_.emplace(simulation, *question_);
        commanded_ = false;
        world_version_ = simulation.world_version();
    }
    if (!job_) return;
    advance_for_a_frame(*job_, editor_.frame());
    if (!job_->done()) return;
    answer_ = job_->search->take_result();
    body_width_ = job_->builder.grid().body_width();
    job_.reset();
}

void SealedStudy::draw_ground(const MapPainter& painter) {
    if (!answer_) return;
    painter.shade(answer_->access.written().grown(body_width_), [&](Point tile) {
        const Access access = under_a_body(answer_->access, tile, body_width_);
        return access == Access::usual ? Ink{} : Ink{colour_of_access(access), 0.55};
    });
    // From afar, the tint of a small pocket would not be seen.
    constexpr std::size_t most_rings = 300;
    constexpr float radius = 6;
    const std::span areas(answer_->areas);
    for (const SealedArea& area : areas.first(std::min(areas.size(), most_rings))) {
        const float size = painter.tile_size() * std::max(area.bounds.width, area.bounds.height);
        if (size < radius && level_of(area.tile) == painter.camera().level)
            painter.ring(centre_of(area.tile), radius, 2, colour_of_access(area.access));
    }
}

}  // namespace wayfare
