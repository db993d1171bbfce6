#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace wayfare {

struct Source;

inline constexpr std::uintmax_t max_file_bytes = std::uintmax_t{1} << 30;

/// All the bytes of a file. Throws FileError.
std::string read_file(const std::filesystem::path& file);

/// Throws FileError if `file` is a folder, a device or a pipe. A file that another file names must
/// not be one of those, since reading it might never end.
void check_ordinary(const std::filesystem::path& file);
std::string read_ordinary_file(const std::filesystem::path& file);

/// Writes `bytes` beside `file`, then swaps them in, so that whatever stops the save leaves either
/// the old file or the new one, whole. The file keeps its mode, and a symbolic link stays a link.
/// Throws FileError.
void save_file(const std::filesystem::path& file, std::string_view bytes);

/// Whether `file` holds something, and that is not what `is_ours` accepts without a FileError.
bool holds_other_work(const std::filesystem::path& file,
                      const std::function<bool(const Source&)>& is_ours);

/// Copies a file that is about to be replaced, as NAME.old.EXT or the like, and says so in a
/// sentence. Throws FileError.
std::string keep_old_copy(const std::filesystem::path& file);

/// The extension in lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

}  // namespace wayfare
