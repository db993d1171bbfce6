#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "app/editor/editor.hpp"
#include "engine/formats/system.hpp"

namespace wayfare {

/// Keeps a copy of unsaved work in a folder, and removes it when the work is saved or dropped.
///
/// Each window holds a lock on a file beside its copy, which the system releases however the
/// window ends. So a copy whose lock is free was left by a crash, and not by another open window.
class Autosave : public Feature {
public:
    struct Leftover {
        std::filesystem::path file;
        std::string name;        ///< What the work was called.
        std::string own_file{};  ///< Where it was last saved; empty if nowhere.
    };

    /// Takes over the place of the window that crashed last, if there is one.
    Autosave(Editor& editor, const std::filesystem::path& folder);
    ~Autosave() override;

    /// The work that a crash left. It is kept, and nothing else is saved, until settle().
    const std::optional<Leftover>& leftover() const { return leftover_; }
    /// Ends the keeping of the leftover, once it has been opened or turned down.
    void settle();

    /// Leaves the leftover for the next start, and saves in another place.
    void postpone();

    /// Brings the copy up to date before it returns.
    void save_now();

    void watch(double seconds) override;

private:
    void take_a_place(bool left_over);
    bool claim(const std::filesystem::path& copy);
    void begin_saving();
    void finish_saving();

    Editor& editor_;
    os::File lock_{nullptr, nullptr};
    std::filesystem::path copy_;
    std::optional<Leftover> leftover_;
    bool has_copy_ = false;
    std::uint64_t revision_ = 0;  // The document's, when it was last looked at.
    bool behind_ = false;
    bool warned_ = false;
    double seconds_behind_ = 0;
    double seconds_idle_ = 0;
    std::future<void> saving_;
};

}  // namespace wayfare
