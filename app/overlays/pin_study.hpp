#pragma once

#include <memory>
#include <optional>

#include "app/editor/editor.hpp"
#include "engine/study/pin_search.hpp"

namespace wayfare {

/// Keeps the pins' network, route or range up to date, and draws it.
class PinStudy : public Feature {
public:
    explicit PinStudy(Editor& editor) : editor_(editor) {}

    const std::optional<PinAnswer>& answer() const { return answer_; }
    /// Whether that answers the question as it is now.
    bool is_answered() const { return answered_; }

    void update(double seconds) override;
    void command_issued(const Command& command) override;
    void grids_closing() override;
    void draw_ground(const MapPainter& painter) override;
    void draw(const MapPainter& painter) override;
    bool is_busy() const override { return search_ && !search_->done(); }

private:
    PinQuestion question() const;

    Editor& editor_;

    std::unique_ptr<PinSearch> search_;
    PinQuestion asked_;
    pathing::Version version_ = 0;
    bool answered_ = false;            // Whether `search_` has given an answer.
    std::optional<PinAnswer> answer_;  // After a change it stands until the next is found.
};

}  // namespace wayfare
