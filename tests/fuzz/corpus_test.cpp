#include <gtest/gtest.h>

#include "engine/formats/disk.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace wayfare::fuzz {
namespace {

template <typename Visit>
void for_each_input(Visit visit) {
    int inputs = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus())) {
        if (!entry.is_regular_file()) continue;
        SCOPED_TRACE(entry.path().string());
        visit(entry.path().parent_path().filename().string(), entry.path());
        ++inputs;
    }
    EXPECT_GT(inputs, 0);
}

TEST(Corpus, InputsAreReadUnlessTheirNamesSayRefused) {
    for_each_input([](const std::string& parser, const std::filesystem::path& file) {
        EXPECT_EQ(accepts(parser, read_file(file)), !file.stem().string().starts_with("refused"));
    });
}

TEST(Corpus, AnInputThatIsCutShortIsReadOrRefused) {
    for_each_input([](const std::string& parser, const std::filesystem::path& file) {
        const std::string bytes = read_file(file);
        for (std::size_t size = 0; size < bytes.size(); size += 1 + bytes.size() / 40) {
            EXPECT_NO_THROW(accepts(parser, bytes.substr(0, size))) << size << " bytes";
        }
    });
}

}  // namespace
}  // namespace wayfare::fuzz
