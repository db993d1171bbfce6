#include "engine/formats/levels/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <system_error>
#include <utility>

#include "engine/formats/images/image.hpp"

namespace wayfare {

Picture Sheets::whole(const std::filesystem::path& file, std::optional<Colour> clear) {
    constexpr std::size_t most_bytes = 512 << 20;
    const auto [entry, is_new] = known_.try_emplace(file.native());
    if (!is_new || file.empty()) return entry->second;
    try {
        if (bytes_ > most_bytes)
            Source{file.filename()}.fail("the images are past the limit of 512 MiB");
        Image image = read_image({file.filename(), files_.read(file).bytes});
        for (auto pixel = image.rgba.begin(); clear && pixel != image.rgba.end(); pixel += 4) {
            if (Colour{pixel[0], pixel[1], pixel[2]} == *clear) pixel[3] = 0;
        }
        entry->second = add(std::move(image));
    } catch (const FileError& error) {
        std::error_code ignored;
        const std::string missing =
            in_quotes(file.filename().string(), longest_name) + " is missing";
        if (lacking_++ == 0) first_fault_ = exists(file, ignored) ? error.what() : missing;
    }
    return entry->second;
}

Picture Sheets::part(const std::filesystem::path& file, Rect area, std::optional<Colour> clear) {
    Picture picture = whole(file, clear);
    picture.area = intersection(picture.area, area) == area ? area : Rect{};
    return picture;
}

Picture Sheets::flat(Colour colour) {
    return add({1, 1, {colour.red, colour.green, colour.blue, 255}});
}

Picture Sheets::add(Image image) {
    bytes_ += image.rgba.size();
    const Rect all{0, 0, image.width, image.height};
    loaded_.push_back(std::move(image));
    return {loaded_.size() - 1, all};
}

std::optional<Colour> Sheets::mean_colour(const Picture& picture) const {
    const Rect area = picture.area;
    std::array<std::int64_t, 3> sums{};
    std::int64_t weight = 0;
    const int step = 1 + std::max(area.width, area.height) / 64;
    for (int y = area.y; y < area.bottom(); y += step) {
        for (int x = area.x; x < area.right(); x += step) {
            const std::uint8_t* pixel = loaded_[picture.sheet].pixel(x, y);
            for (int part = 0; part < 3; ++part) sums[part] += pixel[part] * pixel[3];
            weight += pixel[3];
        }
    }
    if (weight == 0) return std::nullopt;
    const auto mean = [&](int part) { return static_cast<std::uint8_t>(sums[part] / weight); };
    return Colour{mean(0), mean(1), mean(2)};
}

void Sheets::report(std::vector<std::string>& notes) const {
    if (lacking_ == 0) return;
    notes.push_back(fmt::format("The art lacks {}: {}{}.", counted(lacking_, "image"),
                                lacking_ > 1 ? "for one, " : "", first_fault_));
}

}  // namespace wayfare
