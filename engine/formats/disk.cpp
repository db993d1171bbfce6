#include "engine/formats/disk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <fstream>
#include <functional>
#include <iterator>
#include <system_error>
#include <utility>

#include "engine/formats/source.hpp"
#include "engine/formats/system.hpp"

namespace wayfare {
namespace {

namespace fs = std::filesystem;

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
    if (error == std::errc::is_a_directory) return "Give the name of a file in it";
    return "Save it elsewhere";
}

[[noreturn]] void refuse_save(const fs::path& file, std::error_code error) {
    Source{file}.fail(fmt::format("cannot be saved: {}. Any earlier file is unchanged. {}",
                                  error.message(), remedy_for_saving(error)));
}

/// Calls `step`, and turns what the system refuses into a FileError about saving `file`.
void while_saving(const fs::path& file, const std::function<void()>& step) {
    try {
        step();
    } catch (const std::system_error& error) {
        refuse_save(file, error.code());
    }
}

/// Whether a file is a pipe, a device or a folder, which must not be replaced.
bool is_special(const fs::path& file) {
    // Links that lead in a circle make exists() throw.
    return fs::exists(file) && !fs::is_regular_file(file);
}

bool have_same_bytes(const fs::path& a, const fs::path& b) {
    using Bytes = std::istreambuf_iterator<char>;
    std::ifstream one(a, std::ios::binary);
    std::ifstream other(b, std::ios::binary);
    return one && other && std::equal(Bytes(one), Bytes(), Bytes(other), Bytes());
}

fs::path copy_aside(const fs::path& file) {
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
    return copy;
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

FileWriter::FileWriter(const fs::path& file, bool grows_in_place) : name_(file) {
    while_saving(name_, [&] {
        if (is_special(file)) {
            output_ = os::open(file, os::Access::write);
            return;
        }
        target_ = behind_links(file);
        const fs::file_status old = fs::status(target_);
        // A rename would go through even where the file itself is read-only.
        if (fs::exists(old)) check_writable(target_);
        const fs::path draft =
            grows_in_place && !fs::exists(old) ? target_ : unused_name_beside(target_);
        output_ = os::open(draft, os::Access::create);
        draft_ = draft;
        std::error_code ignored;
        if (fs::exists(old)) fs::permissions(draft_, old.permissions(), ignored);
    });
}

FileWriter::~FileWriter() {
    output_.reset();  // Windows neither renames nor removes a file that is open.
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void FileWriter::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, output_.get()) != 1)
        refuse_save(name_, {errno, std::generic_category()});
}

void FileWriter::finish() {
    while_saving(name_, [&] {
        if (std::fflush(output_.get()) != 0) os::throw_last_error();
        if (draft_.empty()) return;
        os::sync(output_.get());
        output_.reset();
        if (draft_ != target_) fs::rename(draft_, target_);
        draft_.clear();
        os::sync_folder_of(target_);
    });
}

void save_file(const fs::path& file, std::string_view bytes) {
    FileWriter writer(file);
    writer.write(bytes);
    writer.finish();
}

void check_can_save(const fs::path& file) {
    while_saving(file, [&] {
        if (file.empty()) refuse_save(file, std::make_error_code(std::errc::invalid_argument));
        // Opening a pipe would wait for its reader, and closing it would send the reader away.
        if (is_special(file) && !fs::is_directory(file)) return;
        const FileWriter trial(file);
    });
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    const auto whole = [&](const fs::path& file) {
        return fs::weakly_canonical(fs::absolute(file, ignored), ignored);
    };
    return fs::equivalent(a, b, ignored) || (!whole(a).empty() && whole(a) == whole(b));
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

std::vector<std::string> replace_keeping_copies(const std::vector<fs::path>& files,
                                                const std::function<void()>& replace) {
    std::error_code ignored;
    std::vector<std::pair<fs::path, fs::path>> copies;
    const auto drop_needless_copies = [&] {
        std::erase_if(copies, [&](const auto& pair) {
            return have_same_bytes(pair.first, pair.second) && fs::remove(pair.second, ignored);
        });
    };
    try {
        for (const fs::path& file : files) {
            if (fs::is_regular_file(file, ignored) && !fs::is_empty(file, ignored))
                copies.emplace_back(file, copy_aside(file));
        }
        replace();
    } catch (...) {
        drop_needless_copies();
        throw;
    }
    drop_needless_copies();
    std::vector<std::string> notes;
    notes.reserve(copies.size());
    for (const auto& [file, copy] : copies) {
        notes.push_back(fmt::format("{} was replaced, and the old file is kept as {}.",
                                    file.filename().string(), copy.string()));
    }
    return notes;
}

std::string extension_of(const fs::path& file) {
    return lower_case(file.extension().string());
}

}  // namespace wayfare
