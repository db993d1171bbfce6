#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "pathing/schedule/names.hpp"

namespace wayfare::pathing::detail {

// Values as bytes that are the same on every machine. A record lists its members once, in an
// overload of describe(), and a ByteWriter or a ByteReader walks that list.

/// FNV-1a.
inline std::uint64_t checksum_of(std::string_view bytes) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return sum;
}

class ByteWriter {
public:
    std::string bytes;

    void operator()(const auto&... values) { (write(values), ...); }

private:
    /// Seven bits to a byte, lowest first. The top bit says that more follow.
    void write_bits(std::uint64_t bits) {
        for (; bits >= 128; bits >>= 7) bytes += static_cast<char>(bits | 128);
        bytes += static_cast<char>(bits);
    }

    void write(double value) { write_bits(std::bit_cast<std::uint64_t>(value)); }
    void write(const std::string& text) {
        write_bits(text.size());
        bytes += text;
    }
    template <typename Value>
    void write(const std::optional<Value>& value) {
        write(value.has_value());
        if (value) write(*value);
    }
    template <typename Value>
    void write(const std::vector<Value>& values) {
        write_bits(values.size());
        for (const Value& value : values) write(value);
    }
    template <typename Value>
    void write(const Value& value) {
        if constexpr (std::is_class_v<Value>) {
            describe(*this, const_cast<Value&>(value));
        } else {
            write_bits(static_cast<std::uint64_t>(value));
        }
    }
};

/// After a fault it reads only zeros, so that its user may look for one at the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    void operator()(auto&... values) { (read(values), ...); }
    bool has_read_all() const { return !failed_ && rest_.empty(); }

private:
    std::uint64_t fail() {
        failed_ = true;
        rest_ = {};
        return 0;
    }

    std::uint64_t read_bits() {
        std::uint64_t bits = 0;
        for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
            const auto byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            bits |= std::uint64_t{byte & 127U} << shift;
            if (byte < 128) return bits;
        }
        return fail();
    }

    std::uint64_t read_up_to(std::uint64_t most) {
        const std::uint64_t bits = read_bits();
        return bits <= most ? bits : fail();
    }

    /// Each thing takes at least a byte.
    std::size_t read_count() {
        const std::uint64_t count = read_bits();
        return count <= rest_.size() ? count : fail();
    }

    void read(bool& value) { value = read_up_to(1) != 0; }
    void read(double& value) { value = std::bit_cast<double>(read_bits()); }
    void read(std::string& text) {
        const std::size_t length = read_count();
        text = rest_.substr(0, length);
        rest_.remove_prefix(length);
    }
    template <typename Value>
    void read(std::optional<Value>& value) {
        value.reset();
        if (read_up_to(1) != 0) read(value.emplace());
    }
    template <typename Value>
    void read(std::vector<Value>& values) {
        for (std::size_t left = read_count(); left > 0 && !failed_; --left)
            read(values.emplace_back());
    }
    template <typename Value>
    void read(Value& value) {
        if constexpr (std::is_class_v<Value>) {
            describe(*this, value);
        } else if constexpr (std::is_enum_v<Value>) {
            value = static_cast<Value>(read_up_to(Names<Value>::all.size() - 1));
        } else {
            const std::uint64_t bits = read_bits();
            value = static_cast<Value>(bits);
            if (static_cast<std::uint64_t>(value) != bits) value = static_cast<Value>(fail());
        }
    }

    std::string_view rest_;
    bool failed_ = false;
};

}  // namespace wayfare::pathing::detail
