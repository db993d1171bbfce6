#include "engine/formats/godot/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/world/affine.hpp"

namespace wayfare::godot {
namespace {

/// Walks a part of a file, a word or a value at a time.
class Scanner {
public:
    Scanner(const Source& source, std::string_view part) : source_(source), rest_(part) {}

    /// Moves past spaces and comments, and returns whether anything is left.
    bool has_more() {
        while (!rest_.empty() && (is_space(rest_.front()) || rest_.front() == ';')) {
            rest_.front() == ';' ? skip_until("\r\n") : rest_.remove_prefix(1);
        }
        return !rest_.empty();
    }

    bool take(char mark) {
        if (!has_more() || rest_.front() != mark) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string_view tag() {
        has_more();
        const std::string_view start = rest_;
        skip_until(" \t\r\n]");
        return since(start);
    }

    /// The name before an equals sign, which is taken too.
    std::string_view key() {
        has_more();
        const std::string_view start = rest_;
        const bool quoted = rest_.starts_with('"');
        quoted ? skip_string() : skip_until("=\r\n");
        const std::string_view name = trimmed(since(start));
        if (name.starts_with("<<<<<<<")) {
            fail(start, "a merge conflict starts here. Resolve it, and open the scene again");
        }
        if (name.empty() || !take('=')) {
            fail(start, fmt::format("{} should be NAME = VALUE{}", in_quotes(name), remedy));
        }
        return quoted ? name.substr(1, name.size() - 2) : name;
    }

    /// A word or a string, with any brackets that follow it.
    std::string_view value() {
        has_more();
        const std::string_view start = rest_;
        std::string closers;
        while (!rest_.empty() && (!closers.empty() || continues_value())) {
            const char letter = rest_.front();
            if (letter == '"') {
                skip_string();
                if (closers.empty()) break;
            } else if (letter == ';') {
                skip_until("\r\n");
            } else {
                follow_brackets(letter, closers);
                rest_.remove_prefix(1);
            }
        }
        if (!closers.empty()) fail(start, fmt::format("a bracket here is never closed{}", remedy));
        if (rest_.size() == start.size()) fail(start, fmt::format("a value is missing{}", remedy));
        return since(start);
    }

private:
    static constexpr std::string_view remedy = ". Correct it, or save the file again from Godot";

    static bool is_space(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

    bool continues_value() const {
        const char letter = rest_.front();
        if (letter == ' ') return rest_.starts_with(" (");
        return !is_space(letter) && std::string_view(",:;)]}").find(letter) == std::string::npos;
    }

    void follow_brackets(char letter, std::string& closers) const {
        if (letter == '(' || letter == '[' || letter == '{') {
            closers += letter == '(' ? ')' : letter == '[' ? ']' : '}';
            if (std::ssize(closers) > max_nesting) place_of(rest_).fail_nesting();
        } else if (letter == ')' || letter == ']' || letter == '}') {
            if (letter != closers.back()) {
                fail(rest_,
                     fmt::format("\"{}\" should be \"{}\"{}", letter, closers.back(), remedy));
            }
            closers.pop_back();
        }
    }

    void skip_until(std::string_view marks) {
        rest_.remove_prefix(std::min(rest_.find_first_of(marks), rest_.size()));
    }

    void skip_string() {
        std::size_t end = 1;
        while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
        if (end >= rest_.size()) fail(rest_, fmt::format("a string here never ends{}", remedy));
        rest_.remove_prefix(end + 1);
    }

    std::string_view since(std::string_view start) const {
        return start.substr(0, start.size() - rest_.size());
    }

    Source place_of(std::string_view part) const {
        return source_.at_offset(part.data() - source_.bytes.data());
    }

    [[noreturn]] void fail(std::string_view part, std::string_view cause) const {
        place_of(part).fail(cause);
    }

    const Source& source_;
    std::string_view rest_;
};

Value value_in(const Values& values, std::string_view key) {
    const auto found = values.find(key);
    return found == values.end() ? Value{} : found->second;
}

}  // namespace

Source Value::place() const {
    const Source& source = file_->source();
    return source.at_offset(written_.data() - source.bytes.data());
}

bool Value::is_text() const {
    return written_.starts_with('"') || written_.starts_with("&\"") || written_.starts_with("^\"");
}

std::string Value::text() const {
    if (!*this) return {};
    file_->count_reading(written_.size());
    if (!is_text()) return std::string(written_);
    std::string letters;
    for (std::size_t i = written_.find('"') + 1; i + 1 < written_.size(); ++i) {
        const bool escaped = written_[i] == '\\';
        const char letter = written_[escaped ? ++i : i];
        letters += escaped && letter == 'n' ? '\n' : escaped && letter == 't' ? '\t' : letter;
    }
    return letters;
}

bool Value::flag(bool otherwise) const {
    return written_ == "true" || (written_ != "false" && number(otherwise ? 1 : 0) != 0);
}

double Value::number(double otherwise) const {
    constexpr double largest = 1e9;
    constexpr std::size_t most_digits = 64;
    if (written_.size() > most_digits) return otherwise;
    return std::clamp(parse_number(written_).value_or(otherwise), -largest, largest);
}

int Value::whole(int otherwise) const {
    return static_cast<int>(number(otherwise));
}

bool Value::is(std::string_view type) const {
    if (!written_.starts_with(type)) return false;
    const std::string_view rest = written_.substr(type.size());
    return rest.starts_with('(') || rest.starts_with(" (");
}

void Value::for_each_item(const std::function<void(Value)>& visit) const {
    if (!*this || is_text()) return;
    file_->count_reading(written_.size());
    // A list with a type is written around a plain one, as Array[int]([1, 2]).
    const bool typed = written_.starts_with("Array[") || written_.starts_with("Dictionary[");
    const std::size_t opening = typed ? written_.find("](") : written_.find_first_of("([{");
    if (opening == std::string_view::npos) return;
    const std::string_view inside = written_.substr(opening + (typed ? 2 : 1));
    Scanner scanner(file_->source(), inside.substr(0, inside.size() - 1));
    if (typed && scanner.has_more()) return Value(*file_, scanner.value()).for_each_item(visit);
    while (scanner.has_more()) {
        visit({*file_, scanner.value()});
        if (!scanner.take(',')) scanner.take(':');
    }
}

Value Value::item(std::size_t index) const {
    Value found;
    std::size_t passed = 0;
    for_each_item([&](Value one) {
        if (passed++ == index) found = one;
    });
    return found;
}

Value Value::entry(std::string_view key) const {
    Value found;
    Value last_key;
    std::size_t passed = 0;
    for_each_item([&](Value one) {
        if (passed++ % 2 == 0) {
            last_key = one;
        } else if (last_key.text() == key) {
            found = one;
        }
    });
    return found;
}

std::optional<std::vector<double>> Value::numbers(std::size_t count) const {
    std::vector<double> all;
    for_each_item([&](Value one) {
        if (all.size() <= count) all.push_back(one.number());
    });
    return all.size() == count ? std::optional(std::move(all)) : std::nullopt;
}

Location Value::vector(Location otherwise) const {
    const auto parts = numbers(2);
    return parts ? Location{(*parts)[0], (*parts)[1]} : otherwise;
}

Point Value::point(Point otherwise) const {
    const Location exact = vector(centre_of(otherwise));
    return {floor_of(exact.x), floor_of(exact.y)};
}

std::vector<Location> Value::points() const {
    constexpr std::size_t most = 1'000'000;
    std::vector<Location> all;
    std::size_t passed = 0;
    for_each_item([&](Value one) {
        if (passed++ % 2 == 0) all.emplace_back();
        if (all.size() > most) place().fail("a polygon is past the limit of 1,000,000 corners");
        (passed % 2 == 1 ? all.back().x : all.back().y) = one.number();
    });
    return all;
}

Value Section::attribute(std::string_view key) const {
    return value_in(heading, key);
}

Value Section::operator[](std::string_view key) const {
    return value_in(properties, key);
}

void Section::for_each_under(std::string_view prefix,
                             const std::function<void(std::string_view, Value)>& visit) const {
    for (auto entry = properties.lower_bound(prefix);
         entry != properties.end() && entry->first.starts_with(prefix); ++entry) {
        entry->second.file().count_reading(entry->first.size() + sizeof *entry);
        visit(entry->first.substr(prefix.size()), entry->second);
    }
}

TextFile::TextFile(Source source, std::int64_t& entries)
    : source_(std::move(source)), sections_(1) {
    const Lines checked_to_be_text(source_);
    Scanner scanner(source_, without_byte_order_mark(source_.bytes));
    const auto count_entry = [&] {
        if (++entries <= 5'000'000) return;
        source_.fail("the scene is past the limit of 5,000,000 properties. Open a part of it");
    };
    const auto read_into = [&](Values& values) {
        count_entry();
        const std::string_view key = scanner.key();
        values[key] = {*this, scanner.value()};
    };
    while (scanner.has_more()) {
        if (!scanner.take('[')) {
            read_into(sections_.back().properties);
            continue;
        }
        count_entry();
        Section& section = sections_.emplace_back(Section{scanner.tag()});
        while (!scanner.take(']')) read_into(section.heading);
        if (section.tag != "ext_resource" && section.tag != "sub_resource") continue;
        auto& ids = section.tag == "ext_resource" ? external_ : internal_;
        ids[section.attribute("id").text()] = sections_.size() - 1;
    }
}

const Section* TextFile::declaration_of(Value reference) const {
    if (!reference.is("ExtResource") && !reference.is("SubResource")) return nullptr;
    const auto& ids = reference.is("ExtResource") ? external_ : internal_;
    const auto found = ids.find(reference.item(0).text());
    return found == ids.end() ? nullptr : &sections_[found->second];
}

void TextFile::count_reading(std::size_t bytes) const {
    constexpr std::uint64_t spare = 256 << 20;
    bytes_read_ += bytes;
    if (bytes_read_ <= spare + 16 * std::uint64_t{source_.bytes.size()}) return;
    source_.fail("the scene repeats this file past the limit of 256 MiB. Open a part of the scene");
}

}  // namespace wayfare::godot
