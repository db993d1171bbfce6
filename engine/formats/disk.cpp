#include "engine/formats/disk.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>

#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

namespace fs = std::filesystem;

/// The result of a system call. Throws std::system_error if it failed.
template <typename Result>
Result succeeded(Result result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
    return result;
}

class Descriptor {
public:
    Descriptor(const fs::path& file, int flags)
        : number_(succeeded(::open(file.c_str(), flags | O_CLOEXEC, 0666))) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { ::close(number_); }

    int number() const { return number_; }

    void write(std::string_view bytes) const {
        while (!bytes.empty()) {
            bytes.remove_prefix(succeeded(::write(number_, bytes.data(), bytes.size())));
        }
    }

private:
    int number_;
};

fs::path unused_name_beside(const fs::path& file) {
    static std::atomic<int> saves = 0;
    while (true) {
        auto name = file.parent_path() / fmt::format(".wayfare-{}-{}.tmp", ::getpid(), ++saves);
        if (!fs::exists(name)) return name;
    }
}

/// Makes a rename last through a power cut. The file is saved by then, so a folder that cannot be
/// synced is no failure.
void sync_folder_of(const fs::path& file) {
    const int folder = ::open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    ::fsync(folder);
    ::close(folder);
}

void replace_file(const fs::path& file, std::string_view bytes) {
    const fs::file_status old = fs::status(file);
    // A rename would go through even where the file itself is read-only.
    if (fs::exists(old)) succeeded(::access(file.c_str(), W_OK));

    const fs::path aside = unused_name_beside(file);
    const Descriptor output(aside, O_WRONLY | O_CREAT | O_EXCL);
    std::error_code ignored;
    try {
        if (fs::exists(old)) fs::permissions(aside, old.permissions(), ignored);
        output.write(bytes);
        succeeded(::fsync(output.number()));
        fs::rename(aside, file);
    } catch (...) {
        fs::remove(aside, ignored);
        throw;
    }
    sync_folder_of(file);
}

/// The file that a name leads to through any symbolic links, even one that does not exist yet.
fs::path behind_links(fs::path file) {
    while (fs::is_symlink(file)) file = file.parent_path() / fs::read_symlink(file);
    return file;
}

std::string read_with(const fs::path& file, int flags) {
    const Source source{file};
    const auto check_size = [&](std::uintmax_t size) {
        if (size > max_file_bytes) source.fail("the file is larger than the limit of 1 GiB");
    };
    try {
        const Descriptor input(file, flags);
        std::string bytes;
        if (fs::is_regular_file(file)) {
            check_size(fs::file_size(file));
            bytes.reserve(fs::file_size(file));
        }
        std::array<char, 1 << 16> block;
        while (const auto count = succeeded(::read(input.number(), block.data(), block.size()))) {
            check_size(bytes.size() + count);
            bytes.append(block.data(), count);
        }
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
    return read_with(file, O_RDONLY);
}

void check_ordinary(const fs::path& file) {
    std::error_code ignored;
    if (fs::exists(file, ignored) && !fs::is_regular_file(file, ignored)) {
        Source{file}.fail("this is a folder, a device or a pipe, where a file should be");
    }
}

std::string read_ordinary_file(const fs::path& file) {
    check_ordinary(file);
    return read_with(file, O_RDONLY | O_NONBLOCK);
}

void save_file(const fs::path& file, std::string_view bytes) {
    try {
        // Links that lead in a circle make exists() throw.
        if (!fs::exists(file) || fs::is_regular_file(file)) {
            replace_file(behind_links(file), bytes);
        } else {
            Descriptor(file, O_WRONLY).write(bytes);  // A pipe or a device must not be replaced.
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
        succeeded(::access(file.c_str(), W_OK));
        fs::copy_file(file, copy);
        succeeded(::fsync(Descriptor(copy, O_RDONLY).number()));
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
