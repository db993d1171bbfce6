#pragma once

#include <fmt/format.h>

#include <ranges>
#include <string>
#include <utility>

#include "engine/formats/json.hpp"

namespace wayfare {

/// A value in an editor's file, read with as much patience as the editor has: a number may be
/// written as text, and what is missing has a default. What cannot be read fails at its place.
class Node {
public:
    /// Under this key, an object that was XML keeps its offset in the file.
    static constexpr const char* offset_key = "@";

    /// Both must outlive the node.
    Node(const Source& source, const nlohmann::json& json) : source_(&source), json_(&json) {}

    const Source& source() const { return *source_; }
    const nlohmann::json& json() const { return *json_; }

    /// Whether it is there, and not null.
    explicit operator bool() const { return !json_->is_null(); }
    Node operator[](const char* key) const;
    Node at(std::size_t index) const;

    /// The elements of a list, or none if it is missing.
    auto list() const {
        if (*this && !json_->is_array()) refuse("no list");
        return std::views::iota(std::size_t{0}, json_->size()) |
               std::views::transform([*this](std::size_t index) { return at(index); });
    }

    std::string text(std::string_view otherwise = "") const;
    bool flag(bool otherwise) const;
    double number(double otherwise = 0) const;

    template <typename Number = int>
    Number whole(Number otherwise = 0) const {
        if (!*this) return otherwise;
        const std::int64_t value = any_whole();
        if (!std::in_range<Number>(value)) refuse("past the limit");
        return static_cast<Number>(value);
    }

private:
    std::int64_t any_whole() const;
    [[noreturn]] void refuse(std::string_view fault) const;

    const Source* source_;
    const nlohmann::json* json_;
    const nlohmann::json* owner_ = json_;
    const char* key_ = "";
};

}  // namespace wayfare
