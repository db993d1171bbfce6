#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wayfare {

/// The files that a user may mean to open, who has given these files and folders all at once. They
/// have one of `extensions`, and are sorted, with scenes first. Images and other files that levels
/// name count only where there is nothing else. One file that is given alone is always meant.
std::vector<std::filesystem::path> files_to_offer(const std::vector<std::filesystem::path>& given,
                                                  const std::vector<std::string>& extensions);

}  // namespace wayfare
