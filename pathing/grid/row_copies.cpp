// How a Grid goes into checkpoints and hashes, a row at a time.

#include "pathing/grid/row_copies.hpp"

#include <algorithm>

#include "pathing/grid/grid_extras.hpp"
#include "pathing/grid/stored_grid.hpp"

namespace wayfare::pathing {
namespace detail {

struct RowCopies::Row {
    explicit Row(StoredTiles its_tiles) : tiles(std::move(its_tiles)) {
        Archive io(Archive::Form::digest);
        tiles.archive(io, newest_version);
        digest = io.digest();
    }

    StoredTiles tiles;
    std::uint64_t digest = 0;
};

RowCopies::RowCopies(const RowCopies& other) {
    const std::scoped_lock lock(other.mutex);
    rows = other.rows;
}

void RowCopies::forget(Rect area, Extent map) {
    if (rows.empty() || area.empty()) return;
    const int first = level_of(area) * map.height + flattened({0, area.y}).y;
    const int end = std::min(first + area.height, static_cast<int>(rows.size()));
    for (int row = first; row < end; ++row) rows[row] = nullptr;
}

}  // namespace detail

using detail::RowCopies;

namespace {

Rect area_of_row(int row, Extent map) {
    return on_level(Rect{0, row % map.height, map.width, 1}, row / map.height);
}

}  // namespace

/// The caller holds their mutex.
void Grid::copy_edited_rows() const {
    RowCopies::Rows& rows = extras_->row_copies.rows;
    const int count = extent().levels * height();
    rows.resize(count);
    for (int row = 0; row < count; ++row) {
        if (!rows[row])
            rows[row] = std::make_shared<RowCopies::Row>(stored_tiles(area_of_row(row, extent())));
    }
}

std::uint64_t Grid::digest_of_tiles() const {
    const std::scoped_lock lock(extras_->row_copies.mutex);
    copy_edited_rows();
    Digest digest;
    for (const auto& row : extras_->row_copies.rows) digest.add(row->digest);
    return digest.value();
}

void Grid::archive_in_memory(detail::Archive& io) {
    auto its_outline =
        io.loading() ? nullptr : std::make_shared<const detail::StoredGrid>(outline());
    io.kept(its_outline);
    if (!io.loading()) {
        const std::scoped_lock lock(extras_->row_copies.mutex);
        copy_edited_rows();
        io.copied(extras_->row_copies.rows);
        return;
    }
    become_outline(*its_outline);
    std::shared_ptr<const RowCopies::Rows> wanted;
    io.kept(wanted);
    RowCopies::Rows& rows = extras_->row_copies.rows;
    rows.resize(wanted->size());
    for (int row = 0; row < std::ssize(rows); ++row) {
        if (rows[row] == (*wanted)[row]) continue;
        become_tiles(area_of_row(row, extent()), (*wanted)[row]->tiles);
        rows[row] = (*wanted)[row];
    }
}

}  // namespace wayfare::pathing
