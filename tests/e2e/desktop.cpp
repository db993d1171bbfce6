#include "tests/e2e/desktop.hpp"

#include <unistd.h>
#include <string_view>

#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <thread>

namespace wayfare::e2e {
namespace {

constexpr auto patience = std::chrono::seconds(120);
constexpr auto between_looks = std::chrono::milliseconds(5);
/// Parsing a report is slow under the sanitizers, so it is done less often than once a frame.
constexpr auto between_reports = std::chrono::milliseconds(50);

}  // namespace

Desktop::Desktop(const std::string& screen)
    : folder(std::filesystem::path(testing::TempDir()) /
             ("wayfare-e2e-" + std::to_string(getpid()))) {
    std::filesystem::create_directories(folder);
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
    // The window shrinks to fill this small screen, so its pixels are the screen's.
    server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", std::to_string(ends[1]),
                                             "-screen", "0", screen + "x24", "-dpi", "96",
                                             "-nolisten", "tcp", "-noreset", "-r"});
    close(ends[1]);
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display_ += digit;
    close(ends[0]);
    if (display_.empty()) throw std::runtime_error("Xvfb did not start: install xvfb");
    display_ = "DISPLAY=:" + display_;
}

Desktop::~Desktop() {
    if (program_) crash();
    std::filesystem::remove_all(folder);
}

void Desktop::start(const std::vector<std::string>& arguments) {
    std::filesystem::remove(folder / "report.json");
    std::vector<std::string> command{WAYFARE_PROGRAM};
    command.insert(command.end(), arguments.begin(), arguments.end());
    command.insert(command.end(), {"--report", folder / "report.json"});
    program_.emplace(command,
                     std::vector<std::string>{
                         display_, "SDL_VIDEODRIVER=x11", "XDG_DATA_HOME=" + folder.string(),
                         "LSAN_OPTIONS=suppressions=" WAYFARE_SOURCE_DIR "/tests/e2e/others.supp"});
    wait_until("the first frames", [](const Report& now) { return now["frame"] > 2; });
    // With no window manager, the keys go to the window under the mouse.
    xdotool({"mousemove", "500", "10"});
}

void Desktop::crash() {
    program_->kill(SIGKILL);
}

int Desktop::exit_status() {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!program_->status() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(between_looks);
    }
    return program_->status().value_or(-1);
}

Desktop::Report Desktop::report() const {
    return Report::parse(std::ifstream(folder / "report.json"), nullptr, false);
}

Desktop::Report Desktop::wait_until(const std::string& what,
                                    const std::function<bool(const Report&)>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    for (;; std::this_thread::sleep_for(between_reports)) {
        Report now = report();
        if (now.is_object() && holds(now)) return now;
        if (program_->status() || std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error("gave up waiting for " + what + "; last seen: " + now.dump());
        }
    }
}

void Desktop::wait_for(const std::string& key, const Report& value) {
    wait_until(key + " = " + value.dump(), [&](const Report& now) { return now[key] == value; });
}

Point Desktop::tile(Point place) const {
    const Report now = report();
    const auto along = [&](int axis, int tiles) {
        return now["origin"][axis].get<int>() +
               static_cast<int>((tiles + 0.5) * now["zoom"].get<double>());
    };
    return {along(0, place.x), along(1, place.y)};
}

Point Desktop::control(const std::string& name, double along) {
    const Report now =
        wait_until(name, [&](const Report& seen) { return seen["controls"].contains(name); });
    const auto [x, y, width, height] = now["controls"][name].get<std::array<int, 4>>();
    return {x + static_cast<int>(width * along), y + height / 2};
}

void Desktop::xdotool(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{"xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    if (Process(command, {display_}).wait() != 0) throw std::runtime_error("xdotool failed");
    // The server has passed the events on. One frame may be under way; the next ones see them.
    const int before = frame();
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (frame() <= before + 3 && !program_->status()) {
        if (std::chrono::steady_clock::now() > deadline)
            throw std::runtime_error("gave up waiting for later frames");
        std::this_thread::sleep_for(between_looks);
    }
}

int Desktop::frame() const {
    constexpr std::string_view key = "\"frame\":";
    std::string text;
    std::getline(std::ifstream(folder / "report.json"), text);
    const std::size_t place = text.find(key);
    if (place == std::string::npos) throw std::runtime_error("the report has no frame: " + text);
    return std::stoi(text.substr(place + key.size()));
}

void Desktop::drag(Point from, Point to, int button) {
    xdotool({"mousemove", std::to_string(from.x), std::to_string(from.y)});
    xdotool({"mousedown", std::to_string(button)});
    if (to != from) xdotool({"mousemove", std::to_string(to.x), std::to_string(to.y)});
    xdotool({"mouseup", std::to_string(button)});
}

void Desktop::set_layout(const std::string& layout) {
    if (Process({"setxkbmap", layout}, {display_}).wait() != 0)
        throw std::runtime_error("setxkbmap failed");
    press("shift");
}

void Desktop::press(const std::string& keys) {
    xdotool({"key", keys});
}

void Desktop::type(const std::string& text) {
    xdotool({"type", "--delay", "1", text});
}

}  // namespace wayfare::e2e
