package dev.gyre.node.dns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.gyre.loop.net.address.IpLiterals;
import dev.gyre.node.engine.DomainNames;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.xbill.DNS.AAAARecord;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.CAARecord;
import org.xbill.DNS.CNAMERecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.MXRecord;
import org.xbill.DNS.Message;
import org.xbill.DNS.NAPTRRecord;
import org.xbill.DNS.NSRecord;
import org.xbill.DNS.Name;
import org.xbill.DNS.PTRRecord;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.ReverseMap;
import org.xbill.DNS.SOARecord;
import org.xbill.DNS.SRVRecord;
import org.xbill.DNS.Section;
import org.xbill.DNS.TLSARecord;
import org.xbill.DNS.TXTRecord;
import org.xbill.DNS.TextParseException;
import org.xbill.DNS.Type;

/** Questions from Node's names, and answers in the form that its resolveAny gives. */
public final class Records {
  private Records() {}

  /** {@code type} is a record's, such as "MX". */
  public static Record question(String hostname, String type) {
    try {
      String ascii = hostname.isEmpty() ? "." : DomainNames.forLookUp(hostname).orElse("");
      return Record.newRecord(Name.fromString(ascii, Name.root), Type.value(type), DClass.IN);
    } catch (TextParseException | IllegalArgumentException _) {
      throw new QueryException("EBADNAME");
    }
  }

  /** The name under which the PTR records of {@code address} are kept. */
  public static String reverseName(InetAddress address) {
    return ReverseMap.fromAddress(address).toString();
  }

  /** At least one record, of the type that was asked for. */
  public static List<Map<String, Object>> answersOf(Message reply) {
    if (reply.getRcode() != Rcode.NOERROR) {
      throw new QueryException(codeOf(reply.getRcode()));
    }
    int asked = reply.getQuestion().getType();
    List<Map<String, Object>> answers = new ArrayList<>();
    for (Record record : reply.getSection(Section.ANSWER)) {
      Map<String, Object> fields = fieldsOf(record);
      if (!fields.isEmpty() && (asked == Type.ANY || asked == record.getType())) {
        fields.put("type", Type.string(record.getType()));
        answers.add(fields);
      }
    }
    if (answers.isEmpty()) {
      throw new QueryException("ENODATA");
    }
    return answers;
  }

  private static String codeOf(int rcode) {
    return switch (rcode) {
      case Rcode.FORMERR -> "EFORMERR";
      case Rcode.NXDOMAIN -> "ENOTFOUND";
      case Rcode.NOTIMP -> "ENOTIMP";
      case Rcode.REFUSED -> "EREFUSED";
      default -> "ESERVFAIL";
    };
  }

  /** None for a type that Node does not know. */
  private static Map<String, Object> fieldsOf(Record record) {
    return switch (record) {
      case ARecord a -> fields("address ttl", IpLiterals.format(a.getAddress()), a.getTTL());
      case AAAARecord a -> fields("address ttl", asIpv6(a.getAddress()), a.getTTL());
      case CNAMERecord alias -> fields("value", text(alias.getTarget()));
      case NSRecord server -> fields("value", text(server.getTarget()));
      case PTRRecord pointer -> fields("value", text(pointer.getTarget()));
      case MXRecord mx -> fields("exchange priority", text(mx.getTarget()), mx.getPriority());
      case TXTRecord txt ->
          fields("entries", txt.getStringsAsByteArrays().stream().map(Records::text).toList());
      case CAARecord caa -> {
        Map<String, Object> fields = fields("critical type", caa.getFlags(), "CAA");
        fields.put(caa.getTag(), unescaped(caa.getValue()));
        yield fields;
      }
      case SRVRecord srv ->
          fields(
              "name port priority weight",
              text(srv.getTarget()),
              srv.getPort(),
              srv.getPriority(),
              srv.getWeight());
      case NAPTRRecord rule ->
          fields(
              "flags service regexp replacement order preference",
              unescaped(rule.getFlags()),
              unescaped(rule.getService()),
              unescaped(rule.getRegexp()),
              text(rule.getReplacement()),
              rule.getOrder(),
              rule.getPreference());
      case SOARecord soa ->
          fields(
              "nsname hostmaster serial refresh retry expire minttl",
              text(soa.getHost()),
              text(soa.getAdmin()),
              soa.getSerial(),
              soa.getRefresh(),
              soa.getRetry(),
              soa.getExpire(),
              soa.getMinimum());
      case TLSARecord tlsa ->
          fields(
              "certUsage selector match data",
              tlsa.getCertificateUsage(),
              tlsa.getSelector(),
              tlsa.getMatchingType(),
              tlsa.getCertificateAssociationData());
      default -> Map.of();
    };
  }

  /** In order, which shows when a program prints them. */
  private static Map<String, Object> fields(String names, Object... values) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (String name : names.split(" ", -1)) {
      fields.put(name, values[fields.size()]);
    }
    return fields;
  }

  /** The JDK takes a mapped address for the IPv4 one. */
  private static String asIpv6(InetAddress address) {
    return (address instanceof Inet4Address ? "::ffff:" : "") + IpLiterals.format(address);
  }

  private static String text(Name name) {
    return name.equals(Name.root) ? "" : name.toString(true);
  }

  private static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }

  /** dnsjava gives strings with a zone file's escapes, which its TXT records read back. */
  private static String unescaped(String escaped) {
    return text(
        new TXTRecord(Name.root, DClass.IN, 0, escaped).getStringsAsByteArrays().getFirst());
  }
}
