#include "engine/formats/godot/scene_tree.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

namespace wayfare::godot {
namespace {

/// Puts a tree together from a scene's [node] sections, in their order.
class TreeBuilder {
public:
    explicit TreeBuilder(SceneTrees& trees) : trees_(trees) {}

    void add(const Section& section) {
        const std::string name = section.attribute("name").text().substr(0, longest_name);
        const Value instance = section.attribute("instance");
        const Value type = section.attribute("type");
        // Godot hangs a node whose parent has vanished on the root.
        const std::size_t parent = find(section.attribute("parent").text()).value_or(0);
        // With neither a type nor a scene, it changes a node of an instanced scene.
        const auto known = type || instance ? std::nullopt : child_of(parent, name);
        const std::size_t index = known.value_or(tree_.size());
        if (!known) {
            if (instance) graft(trees_.named(instance));
            if (tree_.size() == index) tree_.push_back({name, type.text().substr(0, longest_name)});
            tree_[index].name = name;
            tree_[index].is_instance = instance && index != 0;
            if (index != 0) adopt(parent, index, section.attribute("index"));
        }
        trees_.count_nodes(1);
        tree_[index].sections.push_back(&section);
    }

    SceneTree take() { return std::move(tree_); }

private:
    void graft(const SceneTree& branch) {
        const std::size_t first = tree_.size();
        for (const SceneNode& node : branch) trees_.count_nodes(node.sections.size());
        tree_.insert(tree_.end(), branch.begin(), branch.end());
        for (std::size_t index = first; index < tree_.size(); ++index) {
            for (std::size_t& child : tree_[index].children) {
                child += first;
                by_name_[{index, tree_[child].name}] = child;
            }
        }
    }

    void adopt(std::size_t parent, std::size_t child, Value position) {
        std::vector<std::size_t>& children = tree_[parent].children;
        const std::int64_t last = std::ssize(children);
        const std::int64_t wanted = parse_whole_number(position.text()).value_or(last);
        const std::int64_t place = wanted < 0 ? last : std::min(wanted, last);
        trees_.count_nodes((last - place) / 1000);
        children.insert(children.begin() + place, child);
        by_name_[{parent, tree_[child].name}] = child;
    }

    std::optional<std::size_t> child_of(std::size_t parent, const std::string& name) const {
        const auto found = by_name_.find({parent, name});
        return found == by_name_.end() ? std::nullopt : std::optional(found->second);
    }

    /// The node at a path from the root, such as "Town/Houses".
    std::optional<std::size_t> find(std::string_view path) const {
        std::optional<std::size_t> node = 0;
        while (node && !path.empty()) {
            const std::string_view name = path.substr(0, path.find('/'));
            path.remove_prefix(std::min(name.size() + 1, path.size()));
            if (name != ".") node = child_of(*node, std::string(name.substr(0, longest_name)));
        }
        return node;
    }

    SceneTrees& trees_;
    SceneTree tree_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> by_name_;
};

}  // namespace

Value SceneNode::operator[](std::string_view key) const {
    for (std::size_t i = sections.size(); i-- > 0;) {
        if (const Value value = (*sections[i])[key]; !value.written().empty()) return value;
    }
    return {};
}

std::vector<std::string> SceneNode::groups() const {
    constexpr std::size_t most = 32;
    std::vector<std::string> names;
    for (const Section* section : sections) {
        section->attribute("groups").for_each_item([&](Value group) {
            if (names.size() < most) names.push_back(group.text());
        });
    }
    return names;
}

const SceneTree& SceneTrees::of(const TextFile& file) {
    if (const auto known = trees_.find(&file); known != trees_.end()) return known->second;
    if (!unfinished_.insert(&file).second) {
        file.source().fail("the scene holds an instance of itself. Remove that in Godot");
    }
    if (std::ssize(unfinished_) > max_nesting) file.source().fail_nesting();
    TreeBuilder builder(*this);
    for (const Section& section : file.sections()) {
        // A placeholder is a scene that the game may load later.
        if (section.tag == "node" && !section.attribute("instance_placeholder")) {
            builder.add(section);
        }
    }
    unfinished_.erase(&file);
    return trees_[&file] = builder.take();
}

const SceneTree& SceneTrees::named(Value reference) {
    const Loaded& loaded = project_.load(reference);
    if (loaded.file != nullptr) return of(*loaded.file);
    project_.leave_out("instanced scene", loaded.fault);
    return trees_[nullptr];
}

void SceneTrees::count_nodes(std::size_t count) {
    nodes_ += count;
    if (nodes_ > 2'000'000) project_.fail("the scene is past the limit of 2,000,000 nodes");
}

}  // namespace wayfare::godot
