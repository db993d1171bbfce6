#pragma once

namespace wayfare::ui {

/// Loads the fonts, and sets the colours and the sizes. Throws FileError if a font is missing.
void apply_theme(float scale);

enum class Typeface { body, small, strong };

/// Sets the typeface while it lives.
class InTypeface {
public:
    explicit InTypeface(Typeface typeface);
    InTypeface(const InTypeface&) = delete;
    InTypeface& operator=(const InTypeface&) = delete;
    ~InTypeface();
};

}  // namespace wayfare::ui
