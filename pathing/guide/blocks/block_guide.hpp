#pragma once

#include "pathing/guide/blocks/side_landmarks.hpp"
#include "pathing/guide/guide_state.hpp"

namespace wayfare::pathing::detail {

/// The blocks' matrices, and the landmarks of their sides.
///
/// An edit costs a block or two at once. The landmarks take a thousand times that, and one more dab
/// of road would spoil them again. So after a small edit they are left, and the guide counts as
/// ready, until it has been offered as much work as one of them takes with no edit in between.
/// Scattered edits are different: the landmarks keep up with those, unless very many come at once.
class BlockGuide final : public Guide {
public:
    static constexpr GuideKind kind = GuideKind::blocks;

    BlockGuide(const Grid& grid, GuideOptions options);

    Work advance_pressing(Work budget, Workers& workers) override {
        return blocks_.advance(budget, workers);
    }
    Work advance_rest(Work budget, Workers& workers) override;
    /// Works on the blocks and their landmarks only while searches can use under half of those.
    Work advance_first_landmarks(Work budget, Workers& workers);
    bool has_enough_landmarks() const;
    bool ready() const override {
        return blocks_.ready() && (landmarks_due_ ? landmarks_.ready() : !should_catch_up());
    }
    double progress() const override;
    std::size_t memory() const override { return blocks_.memory() + landmarks_.memory(); }
    void archive(Archive& io, const Guide* former, Workers& workers) override;

    const Blocks& blocks() const { return blocks_; }
    const SideLandmarks& landmarks() const { return landmarks_; }

private:
    BlockGuide(const Grid& grid, std::size_t memory, int columns);
    void decide_on_landmarks(Work offered);
    bool should_catch_up() const;
    Work column_work() const;

    const Grid& grid_;
    Blocks blocks_;
    SideLandmarks landmarks_;
    Version seen_;
    Work offered_while_still_ = 0;
    Work offered_since_upheaval_ = 0;  // Since edits that spoiled the landmarks everywhere.
    bool landmarks_due_ = true;
    bool had_landmarks_ = false;
};

}  // namespace wayfare::pathing::detail
