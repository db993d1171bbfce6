#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "app/editor/document.hpp"

namespace wayfare {

/// The selected agents. One that is removed is selected no longer.
class Selection : public Observer {
public:
    explicit Selection(const Document& document) : document_(document) {}

    /// In rising order.
    const std::vector<AgentId>& ids() const { return ids_; }
    bool empty() const { return ids_.empty(); }
    std::size_t size() const { return ids_.size(); }
    /// There must be one.
    AgentView first() const { return *document_.simulation().find_agent(ids_.front()); }

    void select(std::vector<AgentId> ids) {
        ids_ = std::move(ids);
        std::ranges::sort(ids_);
        ids_.erase(std::unique(ids_.begin(), ids_.end()), ids_.end());
    }
    void clear() { ids_.clear(); }

    void ticked() override { drop_removed(); }
    void command_issued(const Command& command) override {
        if (is_one_of<command::Remove, command::RemoveKind, command::Resize>(command))
            drop_removed();
    }
    void scene_opened() override { clear(); }

private:
    void drop_removed() {
        std::erase_if(ids_, [&](AgentId id) { return !document_.simulation().has_agent(id); });
    }

    const Document& document_;
    std::vector<AgentId> ids_;
};

}  // namespace wayfare
