// Users' names, made fit to show. A symbol in an ELF file can hold any bytes at all.
#pragma once

#include <string>
#include <string_view>

namespace n2sim {

// Valid UTF-8 on one line: a control character or a stray byte becomes '?'.
std::string printable(std::string_view text);

// Printable text, for an element or an attribute.
std::string xml_text(std::string_view text);

// These two take printable text, and count its characters.
std::size_t length_of(std::string_view text);
std::string shortened(std::string_view text, std::size_t most);  // ends in '~' if it was cut

}  // namespace n2sim
