#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "app/platform/platform.hpp"

namespace wayfare {

enum class Tone { plain, good, warning, bad };

struct Toast {
    std::string text;
    Tone tone;
    double seconds_left;
};

struct Answer {
    std::string label;
    std::string tip;
    std::function<void()> action{};
};

/// A box that keeps the rest of the window from being used until it is answered. It has answers,
/// or a body of its own, or shows the progress of some work.
struct Dialog {
    std::string title;
    std::function<bool()> body{};  ///< Lays out the widgets, and returns whether to close.
    float width = 28;              ///< In lines of text.
    std::vector<std::string> paragraphs{};
    std::vector<Answer> answers{};  ///< Enter gives the first, and Escape the last.
    std::function<double()> progress{};
    bool works = false;  ///< Whether it may change with no input, as another thread gets on.
};

/// Told the share of some work that is done, from 0 to 1.
using Progress = std::function<void(double)>;

/// What the window says to the user, and asks.
class Messages {
public:
    void toast(std::string text, Tone tone = Tone::plain);
    const std::deque<Toast>& toasts() const { return toasts_; }

    /// Dialogs are shown one at a time, in the order that they were opened.
    void open(Dialog dialog) { dialogs_.push_back({std::move(dialog)}); }
    void tell(std::string title, std::vector<std::string> paragraphs);
    void ask(std::string title, std::string question, std::vector<Answer> answers);
    /// Calls `action`, and tells what it throws under `title`. Returns whether it threw nothing.
    bool attempt(const std::string& title, const std::function<void()>& action);
    /// Runs `work(Progress)` in the background behind a progress bar, and then gives `finish` the
    /// future that holds its outcome.
    template <typename Work, typename Finish>
    void wait_for(const std::string& title, Work work, Finish finish);

    /// The one that is showing, or null.
    const Dialog* dialog() const { return dialogs_.empty() ? nullptr : &dialogs_.front().dialog; }
    /// Closes it, and carries out the answer with this place, if it has one.
    void answer(std::size_t place = 0);
    /// What Escape does. Work under way cannot be escaped.
    void escape();
    void close_dialogs() { dialogs_.clear(); }

    /// Ages the toasts, and finishes any work that has ended.
    void update(double seconds);

private:
    struct Queued {
        Dialog dialog;
        std::function<bool()> has_ended{};
    };

    std::deque<Toast> toasts_;
    std::deque<Queued> dialogs_;
};

/// Whether to get() it now: it has ended, or it was deferred and runs only then.
template <typename Outcome>
bool is_ready(const std::future<Outcome>& future) {
    return future.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
}

template <typename Work, typename Finish>
void Messages::wait_for(const std::string& title, Work work, Finish finish) {
    struct Job {
        std::atomic<double> share = 0;
        // It waits for the thread, so it must be destroyed first.
        std::future<std::invoke_result_t<Work, Progress>> outcome;
    };
    // Deferred work stops the drawing, so its dialog must be on the screen first.
    const int frames_to_wait = platform::background() == std::launch::deferred ? 4 : 0;
    const auto job = std::make_shared<Job>();
    job->outcome = std::async(platform::background(), std::move(work),
                              Progress([&share = job->share](double done) { share = done; }));
    dialogs_.push_back(
        {{.title = title,
          .answers = {{"", "", [job, finish = std::move(finish)] { finish(job->outcome); }}},
          .progress = [job] { return job->share.load(); },
          .works = true},
         [job, frames_to_wait, frames = 0]() mutable {
             return ++frames > frames_to_wait && is_ready(job->outcome);
         }});
}

}  // namespace wayfare
