#include "engine/formats/godot/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <system_error>
#include <utility>

#include "engine/formats/disk.hpp"
#include "engine/formats/levels/marks.hpp"

namespace wayfare::godot {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view binary_fault =
    "is in Godot's binary format. In Godot, use Save As to make it a .tscn or a .tres";

constexpr std::string_view undeclared_fault =
    "is not declared at the top of its file. Set it again in Godot";

bool is_there(const fs::path& file) {
    std::error_code ignored;
    return exists(file, ignored);
}

bool is_binary(std::string_view bytes) {
    return bytes.starts_with("RSRC") || bytes.starts_with("RSCC");
}

/// Why a text file's header rules it out, or nothing.
std::string_view header_fault(const TextFile& file) {
    const Section& header = file.header();
    if (header.tag != "gd_scene" && header.tag != "gd_resource") {
        return "is no Godot scene or resource, as it does not start with [gd_scene or [gd_resource";
    }
    if (header.attribute("format").whole(3) >= 3) return {};
    return "is from Godot 3 or older. Open its project in Godot 4, and save the file again";
}

/// The uid near the start of a scene, a resource or an image's .import file.
std::string uid_in(const fs::path& file) {
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) return {};
    std::string start(512, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    // Past a scene's heading come the uids of other files.
    if (extension_of(file) != ".import") start = start.substr(0, start.find(']'));
    const std::size_t first = start.find("uid://");
    return first == std::string::npos ? "" : start.substr(first, start.find('"', first) - first);
}

/// A project made on Windows or macOS may spell a file's name in other letter case.
fs::path in_any_case(const fs::path& folder, const fs::path& name) {
    if (is_there(folder / name)) return folder / name;
    fs::path found = folder;
    for (const fs::path& part : name) {
        std::error_code error;
        fs::directory_iterator entry(found, error);
        found /= part;
        if (is_there(found)) continue;
        while (entry != fs::directory_iterator() &&
               !same_name(entry->path().filename().string(), part.string())) {
            entry.increment(error);
        }
        if (entry == fs::directory_iterator()) return folder / name;
        found = entry->path();
    }
    return found;
}

/// The nearest of a folder and those above it that holds `name`.
std::optional<fs::path> folder_holding(fs::path folder, const fs::path& name) {
    while (!is_there(folder / name)) {
        if (!folder.has_relative_path()) return std::nullopt;
        folder = folder.parent_path();
    }
    return folder;
}

}  // namespace

Project::Project(const Source& scene, NamedFiles& files) : files_(files) {
    if (is_binary(scene.bytes)) scene.fail(fmt::format("this file {}", binary_fault));
    scene_ = std::make_unique<TextFile>(scene, entries_);
    if (const std::string_view fault = header_fault(*scene_); !fault.empty()) {
        scene.fail(fmt::format("this file {}", fault));
    }
    std::error_code ignored;
    folder_ = absolute(scene.file, ignored).lexically_normal().parent_path();
    root_ = folder_holding(folder_, "project.godot");
    // A scene that is opened through a link belongs to the project where it really is.
    if (!root_) {
        folder_ = weakly_canonical(absolute(scene.file, ignored), ignored).parent_path();
        root_ = folder_holding(folder_, "project.godot");
    }
    if (root_) read_settings();
}

void Project::read_settings() {
    try {
        settings_ = std::make_unique<TextFile>(files_.read(*root_ / "project.godot"), entries_);
    } catch (const FileError& error) {
        settings_fault_ = error.what();
    }
}

Value Project::setting(std::string_view section, std::string_view key) const {
    if (!settings_) return {};
    for (const Section& one : settings_->sections()) {
        if (one.tag == section) return one[key];
    }
    return {};
}

fs::path Project::path_of(Value reference) {
    if (!reference.is("ExtResource")) return {};
    const Section* declaration = reference.file().declaration_of(reference);
    if (declaration == nullptr) return {};
    const auto [entry, is_new] = paths_.try_emplace(declaration);
    if (paths_.size() > 100'000) fail("the scene is past the limit of 100,000 files");
    if (is_new) entry->second = locate(*declaration, reference.file().source());
    return entry->second;
}

/// Godot trusts a uid over a path, since a path goes stale when its file is moved. Finding a uid
/// means searching the project, so that is done only if the path leads to no file with that uid.
fs::path Project::locate(const Section& declaration, const Source& from) {
    std::string name = declaration.attribute("path").text();
    const std::string uid =
        name.starts_with("uid://") ? std::exchange(name, {}) : declaration.attribute("uid").text();
    fs::path file = name.empty()                 ? folder_ / fs::path(uid).filename()
                    : name.starts_with("res://") ? from_root(name.substr(6))
                                                 : NamedFiles::path_of(from, name);
    if (uid.empty()) return file;
    if (is_there(file)) {
        const bool is_text = extension_of(file) == ".tscn" || extension_of(file) == ".tres";
        const std::string own = uid_in(is_text ? file : fs::path(file) += ".import");
        if (own.empty() || own == uid) return file;
    }
    return file_with_uid(uid).value_or(file);
}

/// Without a project.godot, the root is the nearest folder from which the name leads to a file.
fs::path Project::from_root(const std::string& name) const {
    const fs::path relative = fs::path(name).relative_path().lexically_normal();
    return in_any_case(root_ ? *root_ : folder_holding(folder_, relative).value_or(folder_),
                       relative);
}

std::optional<fs::path> Project::file_with_uid(const std::string& uid) {
    if (!root_) return std::nullopt;
    if (!uids_) {
        uids_.emplace();
        int files_left = 200'000;
        std::error_code error;
        for (fs::recursive_directory_iterator entry(
                 *root_, fs::directory_options::skip_permission_denied, error);
             entry != fs::recursive_directory_iterator() && files_left-- > 0;
             entry.increment(error)) {
            fs::path file = entry->path();
            const std::string extension = extension_of(file);
            if (file.filename().string().starts_with('.') ||
                (entry->is_directory(error) && is_there(file / ".gdignore"))) {
                entry.disable_recursion_pending();
            } else if (extension == ".tscn" || extension == ".tres" || extension == ".import") {
                fs::path& known = (*uids_)[uid_in(file)];
                if (extension == ".import") file.replace_extension();
                // Copies share a uid. The choice among them must not depend on the disk's order.
                if (is_there(file) && (known.empty() || file < known)) known = file;
            }
        }
    }
    const auto found = uids_->find(uid);
    if (found == uids_->end() || found->second.empty()) return std::nullopt;
    return found->second;
}

fs::path Project::pixels_of(const fs::path& image) {
    constexpr auto known =
        std::to_array<std::string_view>({".png", ".webp", ".jpg", ".jpeg", ".bmp"});
    const auto [entry, is_new] = pixels_.try_emplace(image, image);
    if (!is_new || std::ranges::count(known, extension_of(image)) > 0) return entry->second;
    try {
        const TextFile record(files_.read(fs::path(image) += ".import"), entries_);
        const std::string name = record.header()["path"].text();
        if (!name.starts_with("res://")) return image;
        const fs::path copy = from_root(name.substr(6));
        if (is_there(copy)) return entry->second = copy;
        missing_.push_back(copy);
        return image;
    } catch (const FileError&) {
        // Godot has not imported it, so the note on missing art will name the image itself.
        return image;
    }
}

const Loaded& Project::load(Value reference) {
    const fs::path file = path_of(reference);
    const auto [entry, is_new] = loaded_.try_emplace(file);
    Loaded& loaded = entry->second;
    if (!is_new) return loaded;
    if (file.empty()) {
        loaded.fault = undeclared_fault;
        return loaded;
    }
    const Section& declaration = *reference.file().declaration_of(reference);
    const Value name = declaration.attribute(declaration.attribute("path") ? "path" : "uid");
    const auto rule_out = [&](std::string_view fault) -> const Loaded& {
        loaded.fault = fmt::format("{} {}", in_quotes(name.text(), longest_name), fault);
        return loaded;
    };
    const std::string extension = extension_of(file);
    if (!is_there(file)) {
        missing_.push_back(file);
        return rule_out(root_ ? "is missing. Copy it there, or correct the name"
                              : "is missing, and so is project.godot. Open the scene where it "
                                "lies in its project");
    }
    if (extension == ".scn" || extension == ".res") return rule_out(binary_fault);
    if (extension != ".tscn" && extension != ".tres") {
        return rule_out("is made by one of Godot's importers. In Godot, save it as .tscn or .tres");
    }
    const Source source = files_.read(file);
    if (is_binary(source.bytes)) return rule_out(binary_fault);
    const TextFile& text = *texts_.emplace_back(std::make_unique<TextFile>(source, entries_));
    if (const std::string_view fault = header_fault(text); !fault.empty()) return rule_out(fault);
    loaded.file = &text;
    return loaded;
}

Resource Project::resource(Value reference) {
    if (!reference) return {};
    if (!reference.is("ExtResource")) {
        const Section* section = reference.file().declaration_of(reference);
        if (section != nullptr) return {section->attribute("type").text(), section};
        return {.fault = std::string(undeclared_fault)};
    }
    const Loaded& loaded = load(reference);
    if (loaded.file == nullptr) return {.fault = loaded.fault};
    // The file's own resource comes after those that it is made of.
    return {loaded.file->header().attribute("type").text(), &loaded.file->sections().back()};
}

void Project::count_parts(std::size_t count) {
    parts_ += count;
    if (parts_ > 5'000'000) fail("the scene is past the limit of 5,000,000 corners and properties");
}

void Project::fail(std::string_view limit) const {
    scene_->source().fail(fmt::format("{}, counting its instances. Open a part of it", limit));
}

void Project::leave_out(std::string_view what, const std::string& fault) {
    if (lacking_.empty()) first_lacking_ = fmt::format("the {} {}", what, fault);
    lacking_.insert(fault);
}

std::string Project::left_out() const {
    if (lacking_.empty()) return {};
    if (lacking_.size() == 1) return "A file is left out, with any walls in it: " + first_lacking_;
    return fmt::format("{} files are left out, with any walls in them: for one, {}",
                       lacking_.size(), first_lacking_);
}

std::vector<fs::path> Project::files() const {
    std::vector<fs::path> all = files_.asked_for();
    all.insert(all.end(), missing_.begin(), missing_.end());
    return all;
}

void Project::report(std::vector<std::string>& notes) const {
    if (!lacking_.empty()) notes.push_back(left_out() + '.');
    if (settings_fault_.empty()) return;
    notes.push_back(fmt::format("The project's settings were not used: {}.", settings_fault_));
}

}  // namespace wayfare::godot
