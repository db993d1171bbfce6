#include "app/editor/autosave.hpp"

#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <functional>
#include <map>

#include "app/platform/platform.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"

namespace wayfare {
namespace {

// Copying a large map takes a frame or two, so it waits for a pause in the work, within reason.
constexpr double idle_before_saving = 2;
constexpr double most_seconds_behind = 30;
constexpr int most_windows = 32;

std::filesystem::path beside(std::filesystem::path copy, const char* extension) {
    return copy.replace_extension(extension);
}

}  // namespace

Autosave::Autosave(Editor& editor, const std::filesystem::path& folder) : editor_(editor) {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    copy_ = folder / "0.wayfare";
    take_a_place(true);
    if (!lock_) take_a_place(false);
}

/// Claims the free place that has the newest copy in it, or the first that has none.
void Autosave::take_a_place(bool left_over) {
    const std::filesystem::path folder = copy_.parent_path();
    std::multimap<std::filesystem::file_time_type, std::filesystem::path, std::greater<>> places;
    for (int place = 0; place < most_windows; ++place) {
        const std::filesystem::path copy = folder / fmt::format("{}.wayfare", place);
        std::error_code ignored;
        if (exists(copy, ignored) == left_over)
            places.emplace(last_write_time(copy, ignored), copy);
    }
    for (const auto& [written, copy] : places) {
        if (!claim(copy)) continue;
        if (left_over) {
            leftover_ = {copy, "Recovered map"};
            std::ifstream names(beside(copy, ".name"));
            std::getline(names, leftover_->name);
            std::getline(names, leftover_->own_file);
        }
        return;
    }
    if (!left_over)
        editor_.toast("There is no autosave, as " + folder.string() + " cannot be written to.",
                      Tone::warning);
}

Autosave::~Autosave() {
    if (saving_.valid()) saving_.wait();
    std::error_code ignored;
    if (has_copy_ && editor_.quitting()) std::filesystem::remove(copy_, ignored);
}

bool Autosave::claim(const std::filesystem::path& copy) {
    os::File lock = os::try_lock(beside(copy, ".lock"));
    if (!lock) return false;
    lock_ = std::move(lock);
    copy_ = copy;
    return true;
}

void Autosave::settle() {
    leftover_.reset();
    has_copy_ = true;
}

void Autosave::postpone() {
    leftover_.reset();
    lock_.reset();
    take_a_place(false);
}

void Autosave::save_now() {
    // One look ends a save that is under way, the next begins another, and the last ends that.
    for (int look = 0; look < 3; ++look) {
        if (saving_.valid()) saving_.wait();
        watch(most_seconds_behind);
    }
}

void Autosave::watch(double seconds) {
    if (std::exchange(revision_, editor_.document().revision()) != editor_.document().revision()) {
        behind_ = true;
        seconds_idle_ = 0;
    }
    if (!lock_ || leftover_) return;
    if (saving_.valid()) return finish_saving();
    if (!editor_.document().modified()) {
        std::error_code ignored;
        if (std::exchange(has_copy_, false)) std::filesystem::remove(copy_, ignored);
        return;
    }
    if (!behind_) return;
    seconds_behind_ += seconds;
    seconds_idle_ += seconds;
    if (seconds_idle_ >= idle_before_saving || seconds_behind_ >= most_seconds_behind)
        begin_saving();
}

void Autosave::begin_saving() {
    behind_ = false;
    has_copy_ = true;
    seconds_behind_ = 0;
    const Document& document = editor_.document();
    std::string names = document.name() + '\n';
    if (document.file()) names += Preferences::key_for(*document.file());
    saving_ = std::async(platform::background(), [copy = copy_, names, scene = document.scene(),
                                                  base = document.base_level()] {
        save_file(beside(copy, ".name"), names);
        save_scene(copy, scene, base);
    });
}

void Autosave::finish_saving() {
    if (!is_ready(saving_)) return;
    try {
        saving_.get();
    } catch (const std::exception& error) {
        if (std::exchange(warned_, true)) return;
        editor_.toast(std::string("Autosave failed: ") + error.what(), Tone::warning);
    }
}

}  // namespace wayfare
