#include "app/panels/tune/sweep_chart.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "app/panels/widgets/theme.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/study/explanation.hpp"

namespace wayfare::ui {
namespace {

double log_work(const SweepRow& row) {
    return std::log10(std::max(row.mean_work, 1.0));
}

/// One share, from 0 up, against work on a logarithmic scale. It takes the panel's width.
class SweepChart {
public:
    SweepChart(std::span<const SweepRow> rows, double SweepRow::*share, double least_top,
               float height)
        : rows_(rows), share_(share), list_(*ImGui::GetWindowDrawList()) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size{ImGui::GetContentRegionAvail().x, height};
        clicked_ = ImGui::InvisibleButton("chart", size);
        list_.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                            packed(colours::backdrop));
        low_ = {corner.x + 3.2F * em(), corner.y + size.y - 1.7F * em()};
        high_ = {corner.x + size.x - 1.2F * em(), corner.y + 1.5F * em()};
        top_ = std::max(least_top, std::ranges::max(rows, {}, share).*share);
        const auto [fewest, most] = std::ranges::minmax(rows, {}, log_work);
        left_ = log_work(fewest) - 0.05;
        right_ = log_work(most) + 0.05;
        draw_axes();
    }

    void draw_level(double share, Ink ink) const {
        list_.AddLine({low_.x, y_of(share)}, {high_.x, y_of(share)}, packed(ink));
    }

    /// A bar through each point, which stops at the top of the chart.
    void draw_excess_spreads() const {
        for (const SweepRow& row : rows_) {
            const float x = x_of(log_work(row));
            list_.AddLine({x, y_of(row.excess_spread.low)},
                          {x, y_of(std::min(row.excess_spread.high, top_ * 1.1))},
                          packed({colours::quiet, 0.45}), em() / 6);
        }
    }

    void draw_rows(const SweepMarks& marks) {
        for (const SweepRow& row : rows_) list_.PathLineTo(at(spot_of(row)));
        list_.PathStroke(packed({colours::quiet, 0.6}), ImDrawFlags_None, em() / 10);
        for (const SweepRow& row : rows_) {
            const bool advised = row.weight == marks.advised_weight;
            list_.AddCircleFilled(at(spot_of(row)), em() * (advised ? 0.32F : 0.2F),
                                  packed(advised ? colours::good : colours::text));
            if (advised) name_point(row, colours::good);
        }
        list_.AddCircle(at(spot_of_weight(marks.current_weight)), em() * 0.55F,
                        packed(colours::accent), 0, em() / 7);
        for (const SweepRow& row : rows_) name_point(row, colours::quiet);
    }

    /// Explains the point under the mouse, and returns its weight if it was clicked.
    std::optional<double> respond(Words name, Words tip) const {
        const Spot mouse{ImGui::GetMousePos().x, ImGui::GetMousePos().y};
        const auto gap = [&](const SweepRow& row) { return length(spot_of(row) - mouse); };
        const SweepRow nearest = std::ranges::min(rows_, {}, gap);
        const bool on_point = gap(nearest) < em();
        explain(name, on_point ? fmt::format("Weight {:g}: {} Click to use it.", nearest.weight,
                                             describe(nearest))
                               : tip);
        return on_point && clicked_ ? std::optional(nearest.weight) : std::nullopt;
    }

private:
    static ImVec2 at(Spot spot) { return {spot.x, spot.y}; }

    float x_of(double logarithm) const {
        return std::lerp(low_.x, high_.x,
                         static_cast<float>((logarithm - left_) / (right_ - left_)));
    }
    float y_of(double share) const {
        return std::lerp(low_.y, high_.y, static_cast<float>(share / top_));
    }
    Spot spot_of(const SweepRow& row) const { return {x_of(log_work(row)), y_of(row.*share_)}; }

    /// On the line between the weights on either side.
    Spot spot_of_weight(double weight) const {
        const auto above = std::ranges::lower_bound(rows_, weight, {}, &SweepRow::weight);
        if (above == rows_.begin()) return spot_of(rows_.front());
        if (above == rows_.end()) return spot_of(rows_.back());
        const SweepRow& below = above[-1];
        const auto along =
            static_cast<float>((weight - below.weight) / (above->weight - below.weight));
        return spot_of(below) + (spot_of(*above) - spot_of(below)) * along;
    }

    /// Writes with the middle of the words at `centre`, unless they would cover others.
    void write(Spot centre, Words words, Rgb colour) {
        const ImVec2 size = ImGui::CalcTextSize(words.c_str());
        const Point corner = pixel_at(centre - Spot{size.x, size.y} * 0.5F);
        const Rect box{corner.x, corner.y, static_cast<int>(size.x), static_cast<int>(size.y)};
        const auto overlaps = [&](Rect other) {
            return !intersection(box.grown(2), other).empty();
        };
        if (std::ranges::any_of(written_, overlaps)) return;
        written_.push_back(box);
        list_.AddText(ImVec2(box.x, box.y), packed(colour), words.c_str());
    }

    void name_point(const SweepRow& row, Rgb colour) {
        write(spot_of(row) + Spot{0.5F, -1} * em(), fmt::format("{:g}", row.weight), colour);
    }

    void draw_axes() {
        for (const double share : {0.0, top_}) {
            draw_level(share, colours::control);
            write({low_.x - 1.7F * em(), y_of(share)}, percentage(share), colours::quiet);
        }
        // Powers of ten come first, so that they keep their place where room is short.
        for (const int digit : {1, 3, 2, 5}) {
            for (std::int64_t count = digit; std::log10(count) <= right_; count *= 10) {
                if (std::log10(count) < left_) continue;
                const std::string words = count < 1000 ? fmt::format("{}", count)
                                          : count < 1'000'000
                                              ? fmt::format("{}k", count / 1000)
                                              : fmt::format("{}M", count / 1'000'000);
                write({x_of(std::log10(count)), low_.y + em()}, words, colours::quiet);
            }
        }
    }

    std::span<const SweepRow> rows_;
    double SweepRow::*share_;
    ImDrawList& list_;
    bool clicked_;
    Spot low_;   // Where the axes meet.
    Spot high_;  // The opposite corner.
    double top_;
    double left_;
    double right_;
    std::vector<Rect> written_;
};

}  // namespace

std::optional<double> sweep_charts(std::span<const SweepRow> rows, const SweepMarks& marks) {
    const InTypeface small(Typeface::small);
    const std::string key =
        " Each point is a weight, and further left is faster. The ring is the weight in use.";

    note("How much dearer routes are, against search effort");
    SweepChart excess(rows, &SweepRow::mean_excess, std::max(marks.loss, 0.01), 10 * em());
    excess.draw_level(marks.loss, {colours::good, 0.5});
    excess.draw_excess_spreads();
    excess.draw_rows(marks);
    const std::optional<double> clicked = excess.respond(
        "Excess chart",
        "How much more routes cost than the best, on average." + key +
            " A bar spans 8 trips in 10. The green line is the loss that you allow.");

    note("Share of travel on roads");
    ImGui::PushID("roads");
    SweepChart roads(rows, &SweepRow::road_share, 1, 7.5F * em());
    ImGui::PopID();
    roads.draw_rows(marks);
    const std::optional<double> clicked_below = roads.respond(
        "Roads chart",
        "How much of the way is on roads, or on the cheapest ground of a map without any." + key);
    return clicked ? clicked : clicked_below;
}

std::string describe(const SweepRow& row) {
    return fmt::format(
        "{} units of work a trip. Routes cost {} more than the best ({} to {} for 8 in 10, {} at "
        "worst), and are {} on roads.",
        grouped(std::llround(row.mean_work)), percentage(row.mean_excess),
        percentage(row.excess_spread.low), percentage(row.excess_spread.high),
        percentage(row.max_excess), percentage(row.road_share));
}

}  // namespace wayfare::ui
