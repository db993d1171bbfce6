#pragma once

#include <optional>

#include "app/editor/editor.hpp"
#include "engine/study/route_explainer.hpp"

namespace wayfare {

namespace colours {

inline constexpr Rgb best_route = good;
inline constexpr Rgb straight_line = white;
inline constexpr Rgb alternative = open_tile;

}  // namespace colours

/// Keeps the route of the one selected agent explained, and draws its rivals beneath it.
class RouteStudy : public Feature {
public:
    explicit RouteStudy(Editor& editor) : editor_(editor) {}

    void update(double seconds) override;
    void command_issued(const Command& command) override;
    void grids_closing() override { forget(); }
    void draw_ground(const MapPainter& painter) override;
    void draw(const MapPainter& painter) override;

    /// The latest answer. It stands while the next is worked out.
    const std::optional<Explanation>& explanation() const { return explanation_; }
    bool working() const { return explainer_.has_value(); }

    bool is_busy() const override { return working(); }

    /// Call it at every frame that the study is on show. Otherwise it neither works nor draws.
    void keep_showing() { wanted_ = true; }
    /// Where the user has dragged the route to.
    std::optional<Point> via() const { return via_; }
    void set_via(std::optional<Point> tile) { via_ = tile; }

private:
    /// All that an answer depends on, but for commands.
    struct Question {
        AgentId agent;
        Point goal;
        std::optional<Point> via;
        std::int64_t tick;
    };

    void forget();
    bool is_due(const Question& question) const;

    Editor& editor_;
    bool wanted_ = false;
    std::optional<Point> via_;
    std::optional<Question> asked_;
    bool commanded_ = false;
    std::optional<RouteExplainer> explainer_;
    std::optional<Explanation> explanation_;
};

}  // namespace wayfare
