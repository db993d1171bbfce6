#pragma once

#include <algorithm>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "pathing/guide/area_queue.hpp"
#include "pathing/guide/sectors/landmark_table.hpp"
#include "pathing/guide/sectors/portal_graph.hpp"
#include "pathing/search/open_buckets.hpp"

namespace wayfare::pathing::detail {

/// One pass that makes a column of a landmark table exact, in slices.
///
/// A value is supported if it is a landmark's own, or a neighbour's value plus the edge between
/// them is no higher. The pass erases unsupported values, starting where the graph changed, until
/// all that remain are supported and so are not too low. It then floods from the rim of what it
/// erased and from the changes, until none is too high. Both cost by the values that change.
///
/// The graph may change during a pass: the next one, which examines those changes, mends that.
class LandmarkRepair {
public:
    using Value = LandmarkTable::Value;

    LandmarkRepair(const PortalGraph& graph, LandmarkTable& table) : graph_(graph), table_(table) {}

    bool busy() const { return phase_ != Phase::resting; }
    int column() const { return column_; }
    /// Roughly how much of the pass is done, from 0 to 1.
    double progress() const {
        return std::min(1.0, static_cast<double>(flooded_) / graph_.side_nodes());
    }

    /// Starts to fill a column whose values are all `far`. `landmarks` are sorted.
    void begin_blank(int column, std::vector<Node> landmarks) {
        begin(column, std::move(landmarks));
        plant_landmarks();
    }

    /// Starts to fill a column afresh.
    void begin_afresh(int column, std::vector<Node> landmarks) {
        begin(column, std::move(landmarks));
        phase_ = Phase::clearing;
    }

    /// Starts to repair a column that was exact for `former_landmarks` before `changes`.
    void begin_repair(int column, std::vector<Node> landmarks,
                      std::span<const Node> former_landmarks, std::span<const Change> changes) {
        begin(column, std::move(landmarks));
        suspects_.assign(former_landmarks.begin(), former_landmarks.end());
        for (const Change& change : changes)
            graph_.for_each_affected(change.area,
                                     [this](Rect places) { unexamined_.push(places); });
        phase_ = Phase::erasing;
    }

    void abandon() { phase_ = Phase::resting; }

    void advance(WorkMeter& meter) {
        while (meter.left() && busy()) {
            switch (phase_) {
                case Phase::erasing:
                    erase(meter);
                    break;
                case Phase::clearing:
                    clear(meter);
                    break;
                case Phase::seeding:
                    seed(meter);
                    break;
                default:
                    flood(meter);
                    break;
            }
        }
    }

    void archive(auto& io) {
        const std::size_t nodes = graph_.size();
        io.choice(phase_, Phase::flooding);
        if (!busy()) return;
        io.index(column_, table_.columns());
        io.indices(landmarks_, nodes);
        unexamined_.archive(io, {0, 0, static_cast<int>(nodes), 1});
        io.indices(suspects_, nodes);
        io.indices(erased_, nodes);
        queue_.archive(io, [&](Node node) { return node < nodes; });
        io.index(cleared_, graph_.size_in_use() + 1);
        io(flooded_);
    }

private:
    enum class Phase { resting, erasing, clearing, seeding, flooding };
    static constexpr Distance far = LandmarkTable::far;
    static constexpr Distance origin = LandmarkTable::origin;

    void enqueue(Node node) { queue_.push(value(node) - origin, 0, node); }

    Value& value(Node node) { return table_.at(node, column_); }

    void begin(int column, std::vector<Node> landmarks) {
        column_ = column;
        landmarks_ = std::move(landmarks);
        flooded_ = 0;
        drop_pending_work();
    }

    void drop_pending_work() {
        cleared_ = 0;
        unexamined_.clear();
        suspects_.clear();
        erased_.clear();
        queue_.reset(0, graph_.bucket_width());
    }

    void plant_landmarks() {
        for (const Node landmark : landmarks_) {
            if (std::exchange(value(landmark), LandmarkTable::origin) != origin) enqueue(landmark);
        }
        phase_ = Phase::seeding;
    }

    void erase(WorkMeter& meter) {
        for (; meter.left(); meter.spend(PortalGraph::price)) {
            if (erased_.size() > graph_.side_nodes() / 4 + 64) {
                // Starting afresh is now the quicker way, and needs no list.
                drop_pending_work();
                phase_ = Phase::clearing;
                return;
            }
            if (!suspects_.empty()) {
                const Node node = suspects_.front();
                suspects_.pop_front();
                erase_if_unsupported(node);
            } else if (!unexamined_.empty()) {
                const Node node = graph_.node_at(unexamined_.pop());
                erase_if_unsupported(node);
                if (value(node) != far) enqueue(node);
            } else {
                return plant_landmarks();
            }
        }
    }

    void erase_if_unsupported(Node node) {
        const Distance own = value(node);
        if (own == far || (own == origin && std::ranges::binary_search(landmarks_, node))) return;
        bool supported = false;
        graph_.for_each_edge(
            node, [&](Node next, Distance cost) { supported |= value(next) + cost <= own; });
        if (supported) return;
        value(node) = far;
        erased_.push_back(node);
        graph_.for_each_edge(node, [&](Node next, Distance cost) {
            if (value(next) != far && own + cost <= value(next)) suspects_.push_back(next);
        });
    }

    void clear(WorkMeter& meter) {
        const std::size_t rows = graph_.size_in_use();
        for (; meter.left() && cleared_ < rows; meter.spend(0.125)) {
            if (Value& own = table_.at(cleared_++, column_); own != far) own = far;
        }
        if (cleared_ == rows) plant_landmarks();
    }

    // Only the neighbour with the best way to an erased node need be expanded for it.
    void seed(WorkMeter& meter) {
        for (; meter.left() && !erased_.empty(); meter.spend(PortalGraph::price)) {
            Distance least = far;
            Node best = 0;
            graph_.for_each_edge(erased_.back(), [&](Node next, Distance cost) {
                if (value(next) + cost >= least) return;
                least = value(next) + cost;
                best = next;
            });
            if (least != far) enqueue(best);
            erased_.pop_back();
        }
        if (erased_.empty()) phase_ = Phase::flooding;
    }

    void flood(WorkMeter& meter) {
        while (meter.left()) {
            if (queue_.empty()) return abandon();
            const Node node = queue_.pop();
            const Distance own = value(node);
            if (own - origin < queue_.floor()) continue;  // Expanded already, at this lower value.
            meter.spend(PortalGraph::price);
            ++flooded_;
            graph_.for_each_edge(node, [&](Node next, Distance cost) {
                Value& theirs = value(next);
                if (own + cost >= theirs) return;
                theirs = static_cast<Value>(own + cost);
                enqueue(next);
            });
        }
    }

    const PortalGraph& graph_;
    LandmarkTable& table_;
    Phase phase_ = Phase::resting;
    int column_ = 0;
    std::vector<Node> landmarks_;
    AreaQueue unexamined_;
    std::deque<Node> suspects_;
    std::deque<Node> erased_;
    OpenBuckets queue_;
    std::size_t cleared_ = 0;
    std::size_t flooded_ = 0;
};

}  // namespace wayfare::pathing::detail
