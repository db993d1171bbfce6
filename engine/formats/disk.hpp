#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/system.hpp"

namespace wayfare {

struct Source;

inline constexpr std::uintmax_t max_file_bytes = std::uintmax_t{1} << 30;

/// All the bytes of a file. Throws FileError.
std::string read_file(const std::filesystem::path& file);

/// Throws FileError if `file` is a folder, a device or a pipe. A file that another file names must
/// not be one of those, since reading it might never end.
void check_ordinary(const std::filesystem::path& file);
std::string read_ordinary_file(const std::filesystem::path& file);

/// Writes a file piece by piece. The pieces go beside it, and finish() swaps them in, so that
/// whatever stops the save leaves either the old file or the new one, whole. The file keeps its
/// mode, and a symbolic link stays a link. All of it throws FileError.
class FileWriter {
public:
    /// With `grows_in_place`, a file that is new is written under its own name from the start, so
    /// that it can be read meanwhile and a kill leaves what there is.
    explicit FileWriter(const std::filesystem::path& file, bool grows_in_place = false);
    FileWriter(const FileWriter&) = delete;
    FileWriter& operator=(const FileWriter&) = delete;
    /// Without finish(), it removes what it wrote.
    ~FileWriter();

    void write(std::string_view bytes);
    void finish();

private:
    std::filesystem::path name_;    // For messages.
    std::filesystem::path target_;  // Behind any links.
    std::filesystem::path draft_;   // What is being written. Empty for a pipe or a device.
    os::File output_{nullptr, nullptr};
};

/// Writes a whole file in that way.
void save_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws the FileError that saving `file` would, as far as that can be known. It changes nothing.
void check_can_save(const std::filesystem::path& file);

/// Whether two names lead to one file, even one that does not exist yet.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Whether `file` holds something, and that is not what `is_ours` accepts without a FileError.
bool holds_other_work(const std::filesystem::path& file,
                      const std::function<bool(const Source&)>& is_ours);

/// Copies those of `files` that exist, as NAME.old.EXT or the like, and then calls `replace`. A
/// copy is kept only if its file was changed. Returns a sentence on each. Throws FileError.
std::vector<std::string> replace_keeping_copies(const std::vector<std::filesystem::path>& files,
                                                const std::function<void()>& replace);

/// The extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

}  // namespace wayfare
