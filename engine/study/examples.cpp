#include "engine/study/examples.hpp"

#include <algorithm>
#include <cctype>
#include <system_error>

namespace wayfare {

std::vector<ExampleFile> examples_in(const std::filesystem::path& folder) {
    std::vector<ExampleFile> examples;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
        if (entry.path().extension() != ".wayfare") continue;
        std::string title = entry.path().stem().string();
        const std::size_t first_word = title.find_first_not_of("0123456789-");
        if (first_word != std::string::npos) title.erase(0, first_word);
        std::ranges::replace(title, '-', ' ');
        title.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(title.front())));
        examples.push_back({std::move(title), entry.path()});
    }
    std::ranges::sort(examples, {}, &ExampleFile::file);
    return examples;
}

}  // namespace wayfare
