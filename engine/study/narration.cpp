#include "engine/study/narration.hpp"

#include <fmt/format.h>

#include <vector>

namespace wayfare {
namespace {

/// A step names no more tiles than these, and counts the rest.
constexpr std::size_t most_named_fresh = 8;
constexpr std::size_t most_named_changes = 3;

/// "a; b and c".
std::string in_a_row(std::vector<std::string> items, std::size_t most) {
    if (items.size() > most) {
        const std::size_t rest = items.size() - most;
        items.resize(most);
        items.push_back(fmt::format("{} more", rest));
    }
    std::string row = items.front();
    for (std::size_t i = 1; i < items.size(); ++i) {
        row += (i + 1 < items.size() ? "; " : " and ") + items[i];
    }
    return row;
}

std::string narrate_expansion(const pathing::SearchNode& node) {
    return fmt::format("Expanded {}{} with g {}, h {} and f {}.", spell(node.tile),
                       node.backward ? ", from the goal's end," : "", spell_cost(node.g),
                       spell_cost(node.h), spell_cost(node.f));
}

std::string narrate_change(const OpenedNode& opening) {
    const auto& [node, before] = opening;
    return fmt::format("{} from {} (via {}) to {} (via {}){}", spell(node.tile),
                       spell_cost(before.node.g), spell(before.node.parent), spell_cost(node.g),
                       spell(node.parent),
                       before.listing == Listing::closed ? ", reopening it" : "");
}

std::string narrate_openings(const std::vector<OpenedNode>& openings) {
    std::vector<std::string> fresh;
    std::vector<std::string> lowered;
    for (const OpenedNode& opening : openings) {
        // With no lower g, a tile that was seen before is a second node there, as portals can be.
        if (opening.before.listing != Listing::unseen && opening.node.g < opening.before.node.g) {
            lowered.push_back(narrate_change(opening));
        } else {
            fresh.push_back(spell(opening.node.tile));
        }
    }
    std::string words;
    if (!fresh.empty()) words += " Opened " + in_a_row(fresh, most_named_fresh) + ".";
    if (!lowered.empty()) words += " Lowered g of " + in_a_row(lowered, most_named_changes) + ".";
    return words;
}

}  // namespace

std::string spell_cost(double cost, int decimals) {
    std::string digits = fmt::format("{:.{}f}", cost, decimals);
    if (decimals == 0) return digits;
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.back() == '.') digits.pop_back();
    return digits;
}

std::string narrate(const Timeline& timeline, int step) {
    const SearchLog& log = timeline.log();
    const bool last = timeline.done() && step == log.steps();
    const std::vector<OpenedNode> openings = log.opened_at(step);
    if (last && step == 0 && timeline.result()) return narrate(*timeline.result());

    std::string words =
        step == 0 ? "Nothing is expanded yet." : narrate_expansion(log.expanded_at(step));
    words += narrate_openings(openings);
    if (!last) return step > 0 && openings.empty() ? words + " No neighbour got a lower g." : words;
    if (timeline.result()) return words + " " + narrate(*timeline.result());
    return words + (log.full() ? " The search goes on, but no more steps fit in memory." : "");
}

std::string narrate(const pathing::Result& result) {
    switch (result.status) {
        case pathing::Status::found:
            return fmt::format("The route is found, and costs {}.", spell_cost(result.cost));
        case pathing::Status::partial:
            return fmt::format("The way to the nearest tile costs {}.", spell_cost(result.cost));
        case pathing::Status::unreachable:
            return "No route joins the start and the goal.";
        case pathing::Status::start_blocked:
            return "The start is on a wall.";
        case pathing::Status::goal_blocked:
            return "The goal is on a wall.";
        case pathing::Status::limit_reached:
        case pathing::Status::cancelled:
            break;
    }
    return "The search ended with no route.";
}

}  // namespace wayfare
