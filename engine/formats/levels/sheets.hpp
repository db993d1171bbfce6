#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/named_files.hpp"
#include "engine/world/artwork.hpp"

namespace wayfare {

/// Loads the images of a level's art as they are asked for. A level opens without any that cannot
/// be had.
class Sheets {
public:
    Sheets(NamedFiles& files, std::vector<Image>& loaded) : files_(files), loaded_(loaded) {}

    /// The whole of an image, with the colour `clear` made transparent. It is empty if the image
    /// cannot be had.
    Picture whole(const std::filesystem::path& file, std::optional<Colour> clear = {});
    /// A part of it; empty unless the image holds all of that.
    Picture part(const std::filesystem::path& file, Rect area, std::optional<Colour> clear = {});
    Picture flat(Colour colour);

    /// The mean colour of what can be seen of a picture, if anything can.
    std::optional<Colour> mean_colour(const Picture& picture) const;

    /// Adds a note if any image could not be had.
    void report(std::vector<std::string>& notes) const;

private:
    Picture add(Image image);

    NamedFiles& files_;
    std::vector<Image>& loaded_;
    std::map<std::filesystem::path::string_type, Picture> known_;
    std::size_t bytes_ = 0;
    int lacking_ = 0;
    std::string first_fault_;
};

}  // namespace wayfare
