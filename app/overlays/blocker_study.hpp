#pragma once

#include <optional>
#include <utility>

#include "app/editor/editor.hpp"
#include "engine/study/diagnosis.hpp"

namespace wayfare {

namespace colours {

inline constexpr Rgb in_reach = 0x8f2bff;
inline constexpr Rgb blocker = 0xff3b30;
inline constexpr Rgb narrow_gap = accent;

}  // namespace colours

/// Keeps one trip that has no route explained. It tints what is in reach, and points at the
/// blockers.
class BlockerStudy : public Feature {
public:
    struct Findings {
        Blockers blockers;
        Diagnosis diagnosis;
    };

    explicit BlockerStudy(Editor& editor) : editor_(editor) {}

    /// Call it at every frame that the study is on show. Otherwise it neither works nor draws.
    void keep_showing(CutOffTrip trip) { wanted_ = std::move(trip); }
    /// The latest answer. It stands while the next is worked out.
    const std::optional<Findings>& findings() const { return findings_; }

    void update(double seconds) override;
    void command_issued(const Command& command) override;
    void grids_closing() override { forget(); }
    bool is_busy() const override { return search_.has_value(); }
    void draw_ground(const MapPainter& painter) override;
    void draw(const MapPainter& painter) override;

private:
    void forget();
    bool is_due(const CutOffTrip& trip) const;

    Editor& editor_;
    std::optional<CutOffTrip> wanted_;
    std::optional<CutOffTrip> asked_;
    bool commanded_ = false;
    pathing::Version world_version_ = 0;
    std::optional<BlockerSearch> search_;
    std::optional<Findings> findings_;
    int body_width_ = 1;
};

}  // namespace wayfare
