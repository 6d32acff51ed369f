package dev.gyre.node.decoder;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The labels of the WHATWG Encoding Standard, for the encodings that Node decodes. */
public final class WebCharsets {
  /** Each line has an encoding's name, then a pattern for its other labels. */
  private static final List<String> LABELS =
      """
      utf-8 utf8|unicode-1-1-utf-8|unicode11utf8|(x-)?unicode20utf8
      utf-16le utf-16|csunicode|iso-10646-ucs-2|ucs-2|unicode(feff)?
      utf-16be unicodefffe
      windows-1252 (x-)?cp1252|iso(8859-?1|-8859-1|_8859-1(:1987)?|-ir-100)|(csiso)?latin1|l1
      windows-1252 (us-)?ascii|ansi_x3\\.4-1968|(cp|ibm)819
      windows-1254 (x-)?cp1254|iso(8859-?9|-8859-9|_8859-9(:1989)?|-ir-148)|(csiso)?latin5|l5
      windows-874 dos-874|iso(8859-?11|-8859-11)|tis-620
      windows-1250 (x-)?cp1250
      windows-1251 (x-)?cp1251
      windows-1253 (x-)?cp1253
      windows-1255 (x-)?cp1255
      windows-1256 (x-)?cp1256
      windows-1257 (x-)?cp1257
      windows-1258 (x-)?cp1258
      iso-8859-2 iso(8859-?2|_8859-2(:1987)?|-ir-101)|(csiso)?latin2|l2
      iso-8859-3 iso(8859-?3|_8859-3(:1988)?|-ir-109)|(csiso)?latin3|l3
      iso-8859-4 iso(8859-?4|_8859-4(:1988)?|-ir-110)|(csiso)?latin4|l4
      iso-8859-5 iso(8859-?5|_8859-5(:1988)?|-ir-144)|(csisolatin)?cyrillic
      iso-8859-6 iso(8859-?6|_8859-6(:1987)?|-ir-127|-8859-6-[ei])|(csisolatin)?arabic
      iso-8859-6 asmo-708|csiso88596[ei]|ecma-114
      iso-8859-7 iso(8859-?7|_8859-7(:1987)?|-ir-126)|(csisolatin)?greek
      iso-8859-7 ecma-118|elot_928|greek8|sun_eu_greek
      iso-8859-8 iso(8859-?8|_8859-8(:1988)?|-ir-138|-8859-8-e)|(csisolatin)?hebrew
      iso-8859-8 csiso88598e|visual
      iso-8859-8-i csiso88598i|logical
      iso-8859-10 iso(8859-?10|-ir-157)|(csiso)?latin6|l6
      iso-8859-13 iso8859-?13
      iso-8859-14 iso8859-?14
      iso-8859-15 iso(8859-?15|_8859-15)|csisolatin9|l9
      ibm866 (cp|csibm)?866
      iso-8859-16 iso-8859-16
      x-user-defined x-user-defined
      koi8-r cskoi8r|koi8?|koi8_r
      koi8-u koi8-ru
      macintosh csmacintosh|mac|x-mac-roman
      x-mac-cyrillic x-mac-ukrainian
      gbk chinese|(cs)?gb2312|csiso58gb231280|gb_2312(-80)?|iso-ir-58|x-gbk
      gb18030 gb18030
      big5 big5-hkscs|(cn-|cs|x-x-)big5
      euc-jp cseucpkdfmtjapanese|x-euc-jp
      iso-2022-jp csiso2022jp
      shift_jis csshiftjis|ms932|ms_kanji|shift-jis|(x-)?sjis|windows-31j
      euc-kr cseuckr|csksc56011987|iso-ir-149|korean|ks_c_5601-198[79]|ksc_?5601|windows-949
      """
          .lines()
          .toList();

  private WebCharsets() {}

  /** The standard's name for a label, which is often that of a wider encoding. */
  public static Optional<String> nameOf(String label) {
    String given =
        label.replaceAll("^[ \\t\\n\\f\\r]+|[ \\t\\n\\f\\r]+\\z", "").toLowerCase(Locale.ROOT);
    return LABELS.stream()
        .filter(line -> given.matches(line.replace(' ', '|')))
        .map(line -> line.substring(0, line.indexOf(' ')))
        .findFirst();
  }
}
