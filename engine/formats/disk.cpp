#include "engine/formats/disk.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>

#include "engine/formats/source.hpp"
#include "engine/formats/system.hpp"

namespace wayfare {
namespace {

namespace fs = std::filesystem;

void write_all(std::FILE* output, std::string_view bytes) {
    if (!bytes.empty() &&
        (std::fwrite(bytes.data(), bytes.size(), 1, output) != 1 || std::fflush(output) != 0))
        os::throw_last_error();
}

void check_writable(const fs::path& file) {
    os::open(file, os::Access::write);
}

fs::path unused_name_beside(const fs::path& file) {
    static std::atomic<int> saves = 0;
    while (true) {
        auto name =
            file.parent_path() / fmt::format(".wayfare-{}-{}.tmp", os::process_id(), ++saves);
        if (!fs::exists(name)) return name;
    }
}

void replace_file(const fs::path& file, std::string_view bytes) {
    const fs::file_status old = fs::status(file);
    // A rename would go through even where the file itself is read-only.
    if (fs::exists(old)) check_writable(file);

    const fs::path aside = unused_name_beside(file);
    os::File output = os::open(aside, os::Access::create);
    std::error_code ignored;
    try {
        if (fs::exists(old)) fs::permissions(aside, old.permissions(), ignored);
        write_all(output.get(), bytes);
        os::sync(output.get());
        output.reset();  // Windows neither renames nor removes a file that is open.
        fs::rename(aside, file);
    } catch (...) {
        output.reset();
        fs::remove(aside, ignored);
        throw;
    }
    os::sync_folder_of(file);
}

/// The file that a name leads to through any symbolic links, even one that does not exist yet.
fs::path behind_links(fs::path file) {
    while (fs::is_symlink(file)) file = file.parent_path() / fs::read_symlink(file);
    return file;
}

std::string read_with(const fs::path& file, os::Access access) {
    const Source source{file};
    const auto check_size = [&](std::uintmax_t size) {
        if (size > max_file_bytes) source.fail("the file is larger than the limit of 1 GiB");
    };
    try {
        const os::File input = os::open(file, access);
        std::string bytes;
        if (fs::is_regular_file(file)) {
            check_size(fs::file_size(file));
            bytes.reserve(fs::file_size(file));
        }
        std::array<char, 1 << 16> block;
        while (const auto count = std::fread(block.data(), 1, block.size(), input.get())) {
            check_size(bytes.size() + count);
            bytes.append(block.data(), count);
        }
        if (std::ferror(input.get()) != 0) os::throw_last_error();
        return bytes;
    } catch (const std::system_error& error) {
        source.fail("cannot be read: " + error.code().message());
    }
}

std::string_view remedy_for_saving(std::error_code error) {
    if (error == std::errc::no_space_on_device) return "Free some space or save elsewhere";
    if (error == std::errc::no_such_file_or_directory) return "Create the folder first";
    return "Save it elsewhere";
}

[[noreturn]] void refuse_save(const fs::path& file, std::error_code error) {
    Source{file}.fail(fmt::format("cannot be saved: {}. Any earlier file is unchanged. {}",
                                  error.message(), remedy_for_saving(error)));
}

}  // namespace

std::string read_file(const fs::path& file) {
    return read_with(file, os::Access::read);
}

void check_ordinary(const fs::path& file) {
    std::error_code ignored;
    if (fs::exists(file, ignored) && !fs::is_regular_file(file, ignored)) {
        Source{file}.fail("this is a folder, a device or a pipe, where a file should be");
    }
}

std::string read_ordinary_file(const fs::path& file) {
    check_ordinary(file);
    return read_with(file, os::Access::read_at_once);
}

void save_file(const fs::path& file, std::string_view bytes) {
    try {
        // Links that lead in a circle make exists() throw.
        if (!fs::exists(file) || fs::is_regular_file(file)) {
            replace_file(behind_links(file), bytes);
        } else {
            // A pipe or a device must not be replaced.
            write_all(os::open(file, os::Access::write).get(), bytes);
        }
    } catch (const std::system_error& error) {
        refuse_save(file, error.code());
    }
}

bool holds_other_work(const fs::path& file, const std::function<bool(const Source&)>& is_ours) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored) || fs::is_empty(file, ignored)) return false;
    try {
        return !is_ours({file, read_file(file)});
    } catch (const FileError&) {
        return true;
    }
}

std::string keep_old_copy(const fs::path& file) {
    std::error_code error;
    fs::path copy;
    for (int number = 1; copy.empty() || fs::exists(fs::symlink_status(copy, error)); ++number) {
        const std::string mark = number == 1 ? ".old" : fmt::format(".old-{}", number);
        copy = fs::path(file).replace_extension(mark + file.extension().string());
    }
    try {
        check_writable(file);
        fs::copy_file(file, copy);
        os::sync(os::open(copy, os::Access::write).get());
    } catch (const std::system_error& failure) {
        fs::remove(copy, error);
        refuse_save(file, failure.code());
    }
    return fmt::format("{} held more than Wayfare can write, so the old file is kept as {}.",
                       file.filename().string(), copy.string());
}

std::string extension_of(const fs::path& file) {
    return lower_case(file.extension().string());
}

}  // namespace wayfare
