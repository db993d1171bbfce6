#include "engine/formats/named_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/disk.hpp"

namespace wayfare {

std::filesystem::path NamedFiles::path_of(const Source& from, std::string_view name) {
    std::string written(name);
    std::ranges::replace(written, '\\', '/');
    std::filesystem::path file = from.file.parent_path() / written;
    std::error_code error;
    if (exists(file, error)) return file;
    // A map that is opened through a link names its files from where it really is.
    const auto linked = canonical(from.file, error).parent_path() / written;
    return !error && exists(linked, error) ? linked : file;
}

Source NamedFiles::read(const Source& from, std::string_view what, std::string_view name) {
    const std::filesystem::path file = path_of(from, name);
    if (std::error_code ignored; !exists(file, ignored)) {
        files_.try_emplace(file);
        from.fail(fmt::format("its {} {} is missing. Copy it there, or correct the name", what,
                              in_quotes(name, longest_name)));
    }
    return read(file);
}

Source NamedFiles::read(const std::filesystem::path& file) {
    std::optional<std::string>& bytes = files_[file];
    if (total_bytes_ > max_file_bytes) {
        Source{file}.fail("the files that the map names are past the limit of 1 GiB in all");
    }
    if (!bytes) bytes = read_ordinary_file(file);
    total_bytes_ += bytes->size();
    return {file, *bytes};
}

std::vector<std::filesystem::path> NamedFiles::asked_for() const {
    std::vector<std::filesystem::path> paths;
    paths.reserve(files_.size());
    for (const auto& entry : files_) paths.push_back(entry.first);
    return paths;
}

}  // namespace wayfare
