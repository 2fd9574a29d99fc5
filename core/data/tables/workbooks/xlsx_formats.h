#pragma once

#include "data/tables/workbooks/xml_reader.h"

#include <vector>

namespace lathe {

/// An .xlsx file stores dates, times and codes with leading zeros as plain numbers. Only the number
/// format of a cell's style says which it is.
class XlsxFormats {
public:
    /// Reads styles.xml.
    void read(XmlReader& xml);
    /// Whether day 0 is in 1904, as on old Macs.
    void setStartsIn1904(bool starts) { m_startsIn1904 = starts; }

    std::string textOf(std::string_view stored, std::size_t style) const;

private:
    struct Format {
        enum class Kind : std::uint8_t { Number, Date, Clock, Duration };

        Kind kind = Kind::Number;
        std::uint8_t digits = 0; ///< the width of a zero-padded format such as 00000

        static Format ofCode(std::string_view code);
        static Format builtIn(std::int64_t id);
    };

    std::vector<Format> m_styles;
    bool m_startsIn1904 = false;
};

} // namespace lathe
