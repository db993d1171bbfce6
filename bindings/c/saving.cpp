// Snapshots, checkpoints and the state hash.

#include "bindings/c/held_stage.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

Handles<Checkpoint>& checkpoints() {
    static Handles<Checkpoint> all("checkpoint");
    return all;
}

Plans plans_if(int32_t wanted) {
    return wanted != 0 ? Plans::kept : Plans::dropped;
}

/// Grids are edited behind a navigator's back. The hash misses an edit that was taken back, and the
/// versions one that changes no cost.
decltype(SpareSnapshot::of) identity_of(const Stage& stage, Plans plans) {
    Version edits = 0;
    for (int kind = 0; kind < stage.kind_count(); ++kind) edits += stage.kind(kind).grid->version();
    return {plans, stage.state_hash(), edits};
}

}  // namespace

wayfare_status wayfare_navigator_snapshot(wayfare_navigator navigator, int32_t with_plans,
                                          void* bytes, size_t capacity, size_t* size) {
    return guarded([&] {
        const std::span room = needed(static_cast<char*>(bytes), capacity);
        size_t& full_size = needed(size);
        const auto held = stages()[navigator];
        const Plans plans = plans_if(with_plans);
        std::optional<SpareSnapshot> spare = std::exchange(held->spare_snapshot, std::nullopt);
        std::string snapshot = spare && spare->of == identity_of(held->stage, plans)
                                   ? std::move(spare->bytes)
                                   : held->stage.snapshot(plans);
        full_size = snapshot.size();
        snapshot.copy(room.data(), room.size());
        if (full_size > capacity)
            held->spare_snapshot = {identity_of(held->stage, plans), std::move(snapshot)};
    });
}

wayfare_status wayfare_navigator_restore(wayfare_navigator navigator, int32_t with_plans,
                                         const void* bytes, size_t size) {
    return changing(navigator, [&](Stage& stage) {
        const std::string_view snapshot(needed(static_cast<const char*>(bytes), size).data(), size);
        if (const auto error = stage.restore(snapshot, plans_if(with_plans)))
            throw std::invalid_argument(*error);
    });
}

wayfare_status wayfare_navigator_checkpoint(wayfare_navigator navigator,
                                            wayfare_checkpoint* checkpoint) {
    return reading(navigator, [&](const Stage& stage) {
        wayfare_checkpoint& handle = needed(checkpoint);
        handle = checkpoints().add(std::make_shared<Checkpoint>(stage.checkpoint()));
    });
}

wayfare_status wayfare_navigator_rewind(wayfare_navigator navigator,
                                        wayfare_checkpoint checkpoint) {
    return changing(navigator, [&](Stage& stage) { stage.rewind(*checkpoints()[checkpoint]); });
}

wayfare_status wayfare_checkpoint_destroy(wayfare_checkpoint checkpoint) {
    return guarded([&] { checkpoints().remove(checkpoint); });
}

wayfare_status wayfare_navigator_state_hash(wayfare_navigator navigator, uint64_t* hash) {
    return reading(navigator, [&](const Stage& stage) { needed(hash) = stage.state_hash(); });
}
