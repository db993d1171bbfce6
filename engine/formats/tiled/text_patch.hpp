#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wayfare::tiled {

/// Changes to parts of a text. An XML or JSON library would write the whole of a level anew, in its
/// own style. So the text is cut and patched, and a designer's diff shows only the edits.
class TextPatch {
public:
    explicit TextPatch(std::string_view text) : text_(text) {}

    /// `old` is a view into the text, and may be empty. No two may overlap. The line ends of
    /// `fresh` become those of the text.
    void replace(std::string_view old, std::string_view fresh) {
        std::string& written = changes_.emplace_back(old, "").second;
        for (const char letter : fresh) {
            if (letter == '\n' && has_returns_) written += '\r';
            written += letter;
        }
    }

    std::string patched() {
        std::ranges::stable_sort(changes_, {}, [](const auto& change) {
            return std::pair(change.first.data(), change.first.size());
        });
        std::string text;
        const char* done = text_.data();
        for (const auto& [old, fresh] : changes_) {
            text.append(done, old.data()).append(fresh);
            done = old.data() + old.size();
        }
        return text.append(done, text_.data() + text_.size());
    }

private:
    std::string_view text_;
    bool has_returns_ = text_.substr(0, text_.find('\n')).ends_with('\r');
    std::vector<std::pair<std::string_view, std::string>> changes_;
};

}  // namespace wayfare::tiled
