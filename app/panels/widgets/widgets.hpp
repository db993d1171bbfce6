#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/editor/editor.hpp"
#include "pathing/schedule/names.hpp"

/// The window's controls. Each takes a tooltip, and returns whether the user changed or pressed it.
/// Text is always shown as it is, never read as a format. Labels must differ within an ImGui ID
/// scope; each feature has a scope of its own.
namespace wayfare::ui {

using Words = const std::string&;

/// The height of a line of text: the unit of all sizes.
float em();
/// A colour as ImGui's draw lists take it.
std::uint32_t packed(Ink ink);
Rgb colour_of(Tone tone);
/// 1234567 as "1,234,567".
std::string grouped(std::int64_t number);

/// Gives the last widget a tooltip, and the name by which a report lists it.
void explain(Words name, Words tip);

/// Unless `available`, the widgets are disabled while it lives, and their tooltips say why.
class OnlyIf {
public:
    /// `why_not` finishes the sentence "Not available:".
    OnlyIf(bool available, Words why_not);
    explicit OnlyIf(const std::optional<std::string>& refusal)
        : OnlyIf(!refusal, refusal.value_or("")) {}
    OnlyIf(const OnlyIf&) = delete;
    OnlyIf& operator=(const OnlyIf&) = delete;
    ~OnlyIf();

private:
    std::string outer_reason_;
};

struct NamedControl {
    std::string name;
    Rect pixels;
};
/// The controls explained since the last call.
std::vector<NamedControl> take_controls();

void heading(Words title);
/// A heading that folds away what follows. Returns whether it is open.
bool section(Words title, Words tip, bool open_at_first = false);
void text(Words words, Rgb colour = colours::text);
/// Smaller matter: quiet, or in the colour of its tone.
void note(Words words, Tone tone = Tone::plain);
/// A name on the left and its value on the right.
void readout(Words label, Words value, Words tip);
void progress(double share, Words words, Words tip);
void picture(const Canvas& picture);

struct Swatch {
    std::string words;
    Rgb colour;
    std::string tip{};
    std::optional<Rgb> dot{};  ///< For what is drawn as a dot close up.
};
/// What the colours on the map mean.
void legend(std::span<const Swatch> swatches);

/// Puts the next widget beside the last.
void same_line();
/// Like same_line(), but goes on from the middle of the line.
void second_column();
/// The width of each of `count` widgets that share what is left of the line.
float shared_width(int count);

struct ButtonLook {
    float width = 0;       ///< 0 to fit the label.
    bool primary = false;  ///< In a dialog, Enter presses it.
    bool enabled = true;
};
bool button(Words label, Words tip, ButtonLook look = {});
bool icon_button(Icon icon, Words name, Words tip, bool chosen = false, bool enabled = true);
/// A button with nothing drawn, for a widget that draws itself.
bool bare_button(Words id, Spot size);
bool checkbox(Words label, bool& value, Words tip);
bool menu_item(Words label, Words keys, Words tip, bool enabled = true, bool ticked = false);

/// If it is open, its items follow, and then ImGui::EndMenu().
bool begin_menu(Words label);

/// Whether the user is typing into a widget.
bool typing();

/// Writes a label, and leaves the rest of its line to the next widget. Returns that widget's ID.
std::string field(Words label);

struct Range {
    double low;
    double high;
    const char* format = "%.2f";  ///< Values are rounded to what it shows.
    bool logarithmic = false;
};
bool slider(Words label, double& value, Range range, Words tip);
bool slider(Words label, int& value, Range range, Words tip);
/// Reports a change only when it is let go: for a value that reprices every tile.
bool settling_slider(Words label, double& value, Range range, Words tip);
bool number_field(Words label, int& value, int low, int high, Words tip);
/// The size of a map that is to be made.
void map_size_fields(int& width, int& height);
/// Reports a change when the user has finished typing.
bool text_field(Words label, std::string& value, Words tip);
/// Changes `name` when the user has finished typing.
void name_field(std::string& name);
/// A time in ticks, shown in seconds.
void ticks_slider(Words label, int& ticks, Words tip);
bool colour_field(Words label, Colour& colour, Words tip);

struct Option {
    std::string name;
    std::string tip{};
    std::optional<std::string> refusal{};  ///< With it, the option is disabled and says why.
};
bool choice(Words label, int& chosen, std::span<const Option> options, Words tip);

/// A choice among the kinds. If `chosen` is past their end, it becomes the first.
bool kind_choice(Words label, KindId& chosen, std::span<const Kind> kinds, Words tip);

/// A choice among the values of an enumeration that has Names. `tips` are in their order.
template <typename Enum>
bool choice(Words label, Enum& value, Words tip, std::span<const char* const> tips) {
    std::vector<Option> options;
    options.reserve(tips.size());
    for (const std::string_view name : pathing::Names<Enum>::all)
        options.push_back({std::string(name), tips[options.size()]});
    int chosen = static_cast<int>(value);
    const bool changed = choice(label, chosen, options, tip);
    value = static_cast<Enum>(chosen);
    return changed;
}

/// A chart of recent values, oldest first, from 0 to at least `least_top`.
void plot(Words label, Words latest, std::span<const float> values, float least_top, Words tip);

/// Begins a card that floats over the map, with the point `pivot` of its box (0,0 is the top left
/// and 1,1 the bottom right) at `at`. A width of 0 fits the content. end_card() must follow.
void begin_card(Words id, Spot at, Spot pivot, float width = 0, bool takes_mouse = true);
/// Begins a card at `usual`, a share of the map's width and height, or wherever else it does not
/// cover these tiles.
void begin_card_clear_of(Words id, const View& view, std::span<const Rect> tiles, Spot usual,
                         float width = 0);
void end_card();

}  // namespace wayfare::ui
