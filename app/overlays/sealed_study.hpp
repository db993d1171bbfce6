#pragma once

#include <optional>

#include "app/editor/editor.hpp"
#include "engine/study/grid_builder.hpp"
#include "engine/study/sealed_areas.hpp"

namespace wayfare {

Rgb colour_of_access(Access access);

/// Tints the areas from which a kind cannot get to the main area and back. It makes a grid of its
/// own, since the simulation has none for a kind without agents.
class SealedStudy : public Feature {
public:
    struct Question {
        KindId kind = 0;
        std::optional<Point> home{};  ///< A tile of the main area; without it, that is the largest.

        friend bool operator==(const Question&, const Question&) = default;
    };

    explicit SealedStudy(Editor& editor) : editor_(editor) {}

    /// With nothing, it neither works nor draws.
    void ask(std::optional<Question> question);
    /// The latest answer. After an edit it stands until the next is found.
    const std::optional<SealedAreas>& answer() const { return answer_; }

    void update(double seconds) override;
    void command_issued(const Command& command) override;
    void grids_closing() override { ask({}); }
    bool is_busy() const override { return job_.has_value(); }
    void draw_ground(const MapPainter& painter) override;

private:
    struct Job {
        Job(const Simulation& simulation, const Question& question);
        void advance(pathing::Work budget);
        bool done() const { return search && search->done(); }

        const World& world;
        std::optional<Point> home;
        GridBuilder builder;
        std::optional<SealedAreaSearch> search;
    };

    Editor& editor_;
    std::optional<Question> question_;
    bool commanded_ = false;
    pathing::Version world_version_ = 0;
    std::optional<Job> job_;
    std::optional<SealedAreas> answer_;
    int body_width_ = 1;
};

}  // namespace wayfare
