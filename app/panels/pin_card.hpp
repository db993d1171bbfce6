#pragma once

#include <memory>
#include <optional>

#include "app/editor/editor.hpp"
#include "engine/study/pin_search.hpp"

namespace wayfare {

/// The pins: keeps their network, route or range up to date, and offers it on a card over the map.
class PinCard : public Feature {
public:
    explicit PinCard(Editor& editor);

    void update() override;
    void command_issued(const Command& command) override;
    void scene_closing() override;
    void draw_ground(const MapPainter& painter) override;
    void draw(const MapPainter& painter) override;
    void windows() override;

private:
    PinQuestion question() const;
    void describe_answer() const;
    void buttons();

    Editor& editor_;
    const Tool& tool_;
    PinUse use_ = PinUse::network;
    double range_ = 40;

    std::unique_ptr<PinSearch> search_;
    PinQuestion asked_;
    pathing::Version version_ = 0;
    bool answered_ = false;            // Whether `search_` has given an answer.
    std::optional<PinAnswer> answer_;  // After a change it stands until the next is found.
};

}  // namespace wayfare
