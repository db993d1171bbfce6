#include "engine/formats/levels/cost_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <span>

namespace wayfare {
namespace {

bool names_cost_of_walking(std::string_view property) {
    return has_word(letters_of(property),
                    {"movecost", "movementcost", "walkcost", "walkingcost", "travelcost",
                     "traversalcost", "pathcost", "pathfindingcost", "navcost", "navigationcost",
                     "terraincost", "tilecost", "stepcost", "gecost", "weightscale"});
}

/// Whether an owner looks like something that a player pays for.
bool is_for_sale(const CostOwner& owner) {
    const auto names_trade = [](const auto& property) {
        return has_word(property.first, {"item", "itemtype", "itemid", "itemname", "shop", "price",
                                         "currency", "sell", "buy", "stock"});
    };
    return std::ranges::any_of(owner.properties, names_trade) ||
           has_word(owner.names, {"item", "shop", "store", "merchant", "vendor", "weapon", "armor",
                                  "armour", "potion", "loot", "pickup", "chest", "upgrade", "tower",
                                  "unit", "npc", "warp", "portal", "teleport"});
}

/// Whether a property called just `cost` is the cost of walking, and not a price.
bool is_cost_of_walking(double value, const CostOwner& owner) {
    const bool is_free_object = value == 0 && owner.kind == CostOwner::Kind::area;
    return (value <= 0 || Cost::can_hold(value)) && !is_free_object &&
           owner.kind != CostOwner::Kind::sprite && !is_for_sale(owner);
}

/// Infinity is a wall, as 0 is.
std::optional<double> number_in_property(std::string_view value) {
    const std::string word = lower_case(trimmed(value));
    return word == "inf" || word == "infinity" ? -1 : parse_number(word);
}

std::string quoted_names(std::span<const std::string> names) {
    constexpr std::size_t most = 8;
    std::vector<std::string> quoted;
    for (const std::string& name : names.first(std::min(names.size(), most))) {
        quoted.push_back(in_quotes(name));
    }
    return fmt::format("{}", fmt::join(quoted, ", "));
}

}  // namespace

CostReader::CostReader(const Source& source, const OpenOptions& options) : source_(source) {
    if (options.cost_property) named_ = lower_case(*options.cost_property);
    if (named_ == "auto") named_.reset();
}

std::optional<Cost> CostReader::cost_of(const CostOwner& owner) {
    if (owner.kind != CostOwner::Kind::unused && owner.kind != CostOwner::Kind::ours)
        collect_options(owner.properties);
    const auto property = property_of(owner);
    if (property == owner.properties.end()) return std::nullopt;
    const auto& [name, text] = *property;
    found_named_ |= name == named_;
    if (trimmed(text).empty()) return std::nullopt;

    const std::optional<double> value = number_in_property(text);
    const bool may_be_price = name == "cost" && !named_ && owner.kind != CostOwner::Kind::ours;
    if (!value || (may_be_price && !is_cost_of_walking(*value, owner))) {
        left_out_.add(owner, text);
        return std::nullopt;
    }
    const Cost nearest =
        *value <= 0 ? Cost::wall() : Cost{std::clamp(*value, Cost::lowest, Cost::highest)};
    if (owner.kind == CostOwner::Kind::unused) return nearest;
    if (owner.kind != CostOwner::Kind::ours) used_.insert(name);
    if (Cost::can_hold(*value)) return rounding_.round(*value, source_);
    (nearest.is_wall() ? walls_ : clamped_).add(owner, text);
    return nearest;
}

Properties::const_iterator CostReader::property_of(const CostOwner& owner) const {
    const Properties& properties = owner.properties;
    if (owner.kind == CostOwner::Kind::ours) return properties.find("cost");
    if (named_) return *named_ == "none" ? properties.end() : properties.find(*named_);
    const auto clear =
        std::ranges::find_if(properties, names_cost_of_walking, &Properties::value_type::first);
    return clear != properties.end() ? clear : properties.find("cost");
}

void CostReader::collect_options(const Properties& properties) {
    constexpr std::size_t most = 200;
    for (const auto& [name, value] : properties) {
        if (options_.size() < most && parse_number(trimmed(value))) options_.insert(name);
    }
}

void CostReader::Tally::add(const CostOwner& owner, std::string_view value) {
    if (count++ == 0) first = fmt::format("{} on {}", in_quotes(value), owner.label);
}

void CostReader::report(GameLevel& level, std::vector<std::string>& notes) const {
    level.cost_options.assign(options_.begin(), options_.end());
    std::ranges::stable_sort(level.cost_options, std::greater{}, [](const std::string& name) {
        return name.find("cost") != std::string::npos || name.find("weight") != std::string::npos;
    });
    level.chosen_cost_property = named_.value_or("");
    if (lacks_named_property()) {
        throw UnknownChoice(source_.message(
            fmt::format("the costs cannot be the property {}, as nothing in the level has it. {}",
                        in_quotes(*named_),
                        options_.empty() ? "No property of the level holds a number"
                                         : "Try " + quoted_names(level.cost_options))));
    }
    if (!used_.empty()) {
        level.cost_summary =
            fmt::format("Costs are from the {} {}.", used_.size() == 1 ? "property" : "properties",
                        quoted_names(std::vector(used_.begin(), used_.end())));
        notes.push_back(level.cost_summary);
    }
    const auto tell = [&](const Tally& tally, std::string_view what, std::string_view advice = "") {
        if (tally.count == 0) return;
        notes.push_back(fmt::format(
            "{}: {}{}.{}", what, tally.first,
            tally.count > 1 ? fmt::format(", and {} more", tally.count - 1) : "", advice));
    };
    tell(left_out_, "A cost that does not look like the cost of walking was left out",
         named_ ? "" : " If it is one, name its property with --cost-property.");
    tell(clamped_, "A cost outside 0.01 to 600 became the nearest of those");
    tell(walls_, "A cost of 0 or less, or of infinity, is a wall");
    rounding_.report(notes);
}

}  // namespace wayfare
