#pragma once

#include <optional>

#include "app/editor/editor.hpp"
#include "app/overlays/marker_search.hpp"
#include "engine/study/route_explainer.hpp"

namespace wayfare {

namespace colours {

inline constexpr Rgb best_route = good;
inline constexpr Rgb straight_line = white;
inline constexpr Rgb alternative = open_tile;

}  // namespace colours

/// Keeps a route explained, and draws its rivals beneath it. The route is the selected agent's, or
/// the markers'.
class RouteStudy : public Feature {
public:
    enum class Subject { none, selected_agent, markers };

    RouteStudy(Editor& editor, const MarkerSearch& markers) : editor_(editor), markers_(markers) {}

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
    void keep_showing(Subject subject) { wanted_ = subject; }
    /// Where the user has dragged the route to.
    std::optional<Point> via() const { return via_; }
    void set_via(std::optional<Point> tile) { via_ = tile; }

private:
    /// All that an answer depends on, but for commands.
    struct Question {
        std::optional<AgentId> agent;
        std::optional<Point> start;  // The marker.
        Point goal;
        std::optional<Point> via;
        std::int64_t tick;
        double cost = 0;  // Of the markers' route, which may be found some frames after an edit.
    };

    void forget();
    std::optional<Question> question_about(Subject subject) const;
    void start(const Question& question);
    bool is_due(const Question& question) const;

    Editor& editor_;
    const MarkerSearch& markers_;
    Subject wanted_ = Subject::none;
    std::optional<Point> via_;
    std::optional<Question> asked_;
    bool commanded_ = false;
    std::optional<RouteExplainer> explainer_;
    std::optional<Explanation> explanation_;
};

}  // namespace wayfare
