#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/editor/editor.hpp"
#include "app/platform/platform.hpp"

namespace wayfare {

/// Keeps a link to the open scene in a page's address, for as long as that is the scene as it was
/// linked. After an edit the link is taken out, so that a reload leads back to the user's work.
class Address : public Feature {
public:
    Address(Editor& editor, platform::Page& page) : editor_(editor), page_(page) {}

    /// Opens the scene that the address holds, or tells what is wrong with it. Returns whether one
    /// was opened.
    bool follow_link();
    /// Puts the scene and the view in the address, and returns all of that. Throws FileError.
    std::string make_link();

    void watch(double seconds) override;

private:
    Editor& editor_;
    platform::Page& page_;
    std::optional<std::uint64_t> linked_revision_;
};

}  // namespace wayfare
