#include "pathing/grid/change_log.hpp"

#include <cstddef>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing {
namespace {

constexpr std::size_t always_kept = 8192;

}  // namespace

void ChangeLog::record(const Change& change) {
    if (changes_.size() == 2 * always_kept) {
        changes_.erase(changes_.begin(), changes_.begin() + always_kept);
        first_ += always_kept;
    }
    changes_.push_back(change);
}

std::span<const Change> ChangeLog::since(Version version) const {
    if (version < first_ || version > this->version()) return {&everything_, 1};
    return std::span(changes_).subspan(version - first_);
}

void ChangeLog::archive(detail::Archive& io, Version origin) {
    io.versions(origin, first_);
    if (io.copied(changes_)) return;
    io.each(changes_, [&](Change& change) {
        io.area(change.area, everything_.area);
        io(change.cheaper, change.dearer);
    });
    io.require(changes_.size() <= 2 * always_kept);
}

}  // namespace wayfare::pathing
