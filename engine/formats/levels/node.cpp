#include "engine/formats/levels/node.hpp"

#include <cmath>

namespace wayfare {
namespace {

const nlohmann::json& missing_value() {
    static const nlohmann::json null;
    return null;
}

}  // namespace

Node Node::operator[](const char* key) const {
    const auto found = json_->find(key);
    Node member(*source_, found == json_->end() ? missing_value() : *found);
    member.owner_ = json_;
    member.key_ = key;
    return member;
}

Node Node::at(std::size_t index) const {
    Node element = *this;
    element.json_ =
        json_->is_array() && index < json_->size() ? &(*json_)[index] : &missing_value();
    return element;
}

std::string Node::text(std::string_view otherwise) const {
    if (!*this) return std::string(otherwise);
    if (json_->is_string()) return json_->get<std::string>();
    return json_->dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool Node::flag(bool otherwise) const {
    const std::string word = lower_case(text());
    return word.empty() ? otherwise : word != "false" && word != "0";
}

double Node::number(double otherwise) const {
    if (!*this) return otherwise;
    const double value = json_->is_number() ? json_->get<double>()
                                            : parse_number(trimmed(text())).value_or(std::nan(""));
    if (std::isnan(value)) refuse("no number");
    if (std::abs(value) > 1e12) refuse("past the limit");
    return value;
}

std::int64_t Node::any_whole() const {
    const double value = number();
    if (value != std::trunc(value)) refuse("no whole number");
    return static_cast<std::int64_t>(value);
}

void Node::refuse(std::string_view fault) const {
    const auto offset = owner_->find(offset_key);
    const bool has_place = offset != owner_->end() && offset->is_number_unsigned();
    (has_place ? source_->at_offset(offset->get<std::size_t>()) : *source_)
        .fail(fmt::format("\"{}\" holds {}, which is {}", key_, in_quotes(text()), fault));
}

}  // namespace wayfare
