#pragma once

#include "pathing/search/node_store.hpp"
#include "pathing/search/open_buckets.hpp"
#include "pathing/search/open_heap.hpp"

namespace wayfare::pathing::detail {

/// The memory of one search in flight. A search resets what it uses when it begins.
struct Workspace {
    NodeStore nodes;
    OpenBuckets buckets;
    OpenHeap heap;
};

}  // namespace wayfare::pathing::detail
