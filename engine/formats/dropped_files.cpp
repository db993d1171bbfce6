#include "engine/formats/dropped_files.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <system_error>
#include <utility>

#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"

namespace wayfare {
namespace {

/// Leaves out what is hidden, such as an editor's caches, and gives up on a whole disk.
void add_files_under(const std::filesystem::path& folder,
                     std::vector<std::filesystem::path>& files) {
    constexpr int most_entries = 20'000;
    std::error_code error;
    std::filesystem::recursive_directory_iterator at(
        folder, std::filesystem::directory_options::skip_permission_denied, error);
    for (int seen = 0; at != end(at) && seen < most_entries; ++seen, at.increment(error)) {
        if (at->path().filename().string().starts_with('.')) {
            at.disable_recursion_pending();
        } else if (at->is_regular_file(error)) {
            files.push_back(at->path());
        }
    }
}

bool is_often_named_by_a_map(const std::filesystem::path& file) {
    constexpr auto extensions = std::to_array<std::string_view>({".png", ".pgm", ".txt", ".ldtkl"});
    return std::ranges::count(extensions, extension_of(file)) > 0;
}

}  // namespace

std::vector<std::filesystem::path> files_to_offer(const std::vector<std::filesystem::path>& given,
                                                  const std::vector<std::string>& extensions) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& one : given) {
        if (std::error_code ignored; is_directory(one, ignored)) {
            add_files_under(one, files);
        } else if (given.size() == 1) {
            return given;
        } else {
            files.push_back(one);
        }
    }
    std::erase_if(files, [&](const std::filesystem::path& file) {
        return std::ranges::count(extensions, extension_of(file)) == 0;
    });
    if (!std::ranges::all_of(files, is_often_named_by_a_map))
        std::erase_if(files, is_often_named_by_a_map);
    std::ranges::sort(files, {}, [](const std::filesystem::path& file) {
        return std::pair(!is_scene_file(file), file);
    });
    return files;
}

}  // namespace wayfare
