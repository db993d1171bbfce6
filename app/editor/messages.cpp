#include "app/editor/messages.hpp"

#include <exception>
#include <functional>

namespace wayfare {

void Messages::toast(std::string text, Tone tone) {
    constexpr std::size_t most_toasts = 4;
    std::erase_if(toasts_, [&](const Toast& shown) { return shown.text == text; });
    if (toasts_.size() == most_toasts) toasts_.pop_front();
    const double reading_time = 3 + static_cast<double>(text.size()) / 20;
    toasts_.push_back({std::move(text), tone, reading_time});
}

void Messages::tell(std::string title, std::vector<std::string> paragraphs) {
    open({.title = std::move(title),
          .paragraphs = std::move(paragraphs),
          .answers = {{"OK", "Close this message."}}});
}

void Messages::ask(std::string title, std::string question, std::vector<Answer> answers) {
    open({.title = std::move(title),
          .paragraphs = {std::move(question)},
          .answers = std::move(answers)});
}

bool Messages::attempt(const std::string& title, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        tell(title, {error.what()});
        return false;
    }
}

void Messages::answer(std::size_t place) {
    const std::vector<Answer> answers = std::move(dialogs_.front().dialog.answers);
    dialogs_.pop_front();
    if (place < answers.size() && answers[place].action) answers[place].action();
}

void Messages::escape() {
    if (dialog() != nullptr && !dialog()->progress) answer(dialog()->answers.size() - 1);
}

void Messages::update(double seconds) {
    for (Toast& shown : toasts_) shown.seconds_left -= seconds;
    std::erase_if(toasts_, [](const Toast& shown) { return shown.seconds_left <= 0; });
    if (!dialogs_.empty() && dialogs_.front().has_ended && dialogs_.front().has_ended()) answer();
}

}  // namespace wayfare
