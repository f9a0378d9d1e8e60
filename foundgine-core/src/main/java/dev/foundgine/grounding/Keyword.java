package dev.foundgine.grounding;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words that mean the same in every model. A phrase may be listed under several. */
enum Keyword {
  OPENER(
      "filler",
      """
      show|me|us|list|find|get|give|display|fetch|return|retrieve|view|see|tell|about|please|hi|hey|\
      can you|could you|would you|can i|i want|i need|i would like|i'd like|to see|to know|to find|\
      look up|pull up|search for|what|which|who|is|are|was|were|'s|a list of|the list of|only|just|\
      there|do we have|details of|details for|details on|information on|info on|calculate|,"""),
  CLOSER(
      "filler",
      """
      are there|is there|were there|there are|do we have|did we have|we have|exist|please|thanks|\
      in total|altogether|overall|so far|each one is|each is|each one has|each has|they are|it is|\
      is each|is each one|are they|for each one|of each|for each|as well|too|currently|right now|,"""),
  ARTICLE("filler", "the|a|an|our|any|some|those|these|any of|one of|one or more"),
  INDEFINITE("filler", "a|an|any|some"),
  EVERY("filler", "all|every|each|all of|of"),
  MINE("the caller's own", "my"),
  THEIR("filler", "their|its|his|her|the|each one's|the corresponding"),
  POSSESSIVE("of", "'s"),
  ONES("the same kind of row", "those|ones|one|any"),
  ANYONE("any row", "anyone|anybody|anything|someone|somebody|something"),
  RELATIVE("filler", "that|which|who|whom"),
  WHOSE("filler", "whose|where"),
  BE("filler", "is|are|was|were|be|been|being|will be"),
  DO("filler", "do|does|did"),
  HAVE("filler", "has|have|had|having"),
  WE("filler", "we|they|there"),
  ADVERB("filler", "currently|still|yet|ever|also|already|now|either"),
  PREPOSITION("filler", "in|from|of|for|with|at|on|to|by|into|via|within|during"),
  VERB(
      "filler",
      """
      placed|place|made|make|created|located|based|live|lives|living|come|comes|came|coming|belong|\
      belongs|belonging|dated|issued|taken|took|handled|handle|handles|work|works|working|contain|\
      contains|containing|include|includes|marked|marked as|recorded|stored|kept|held"""),
  TRADE("a sale or purchase", "buy|buys|bought|purchase|purchased|sell|sells|sold"),
  NOT("negation", "not|no|never|non|no longer"),
  WITHOUT("negation", "without|missing|lacking"),
  EXCEPT(
      "negation",
      "except|except for|excluding|other than|apart from|aside from|outside|outside of|ignoring"),
  NEITHER("negation", "neither"),
  AND("and", "and|&|as well as"),
  BUT("but", "but"),
  OR("or", "or|nor"),
  COMMA("filler", ","),
  OF("filler", "of|for|across|among|in|on"),
  NAMED("a name follows", "named|called|titled"),
  NUMBERED("a key follows", "#|number|no .|id"),

  GREATER("gt", ">|over|above|more than|greater than|higher than|exceeding|exceeds|in excess of"),
  AT_LEAST("gte", ">=|≥|at least|no less than|no fewer than|greater than or equal to"),
  LESS("lt", "<|under|below|less than|fewer than|lower than"),
  AT_MOST("lte", "<=|≤|at most|up to|no more than|less than or equal to"),
  EQUAL("eq", "=|==|:|exactly|equal to|equals"),
  UNEQUAL("ne", "!=|<>|≠"),
  OR_MORE("gte", "or more|or above|or higher|or over|or greater|and above|and up|+"),
  OR_LESS("lte", "or less|or fewer|or below|or lower|or under|and below|and under"),
  BETWEEN("between", "between"),
  THAN("than", "than"),
  CONTAINS("contains", "contains|contain|containing|includes|including|mentions|mentioning"),
  STARTS(
      "startsWith", "starts with|start with|starting with|begins with|begin with|beginning with"),
  ENDS("endsWith", "ends with|end with|ending with|ends in|end in|ending in"),
  EMPTY("null", "null|empty|missing|unknown|unset"),
  TRUE("true", "true|yes"),
  FALSE("false", "false"),
  CURRENCY("money", "$|€|£|dollar|dollars|euro|euros|usd|eur|gbp"),
  PERCENT("percent", "%|percent|per cent"),
  UNITS("filler", "units|unit|pieces"),
  TIMES("count", "times"),

  BEFORE("before", "before|prior to|earlier than|<"),
  AFTER("after", "after|later than|>"),
  SINCE("from", "since|on or after|in or after|starting|>="),
  UNTIL("until", "until|till|through|up to|on or before|in or before|<="),
  ONWARDS("from", "onwards|onward|or later"),

  COUNT("count", "how many|count|count of|number of|total number of|total count of"),
  HOW_MUCH("filler", "how many|how much"),
  DISTINCT("distinct", "distinct|different|unique"),
  SUM("sum", "total|sum|sum of|combined|total number of"),
  AVERAGE("avg", "average|avg|mean|average of"),
  MEDIAN("median", "median"),
  MAX("max", "maximum|max|highest|largest|greatest|biggest"),
  MIN("min", "minimum|min|lowest|smallest"),
  MOST("descending", "most|highest|largest|greatest|biggest"),
  FEWEST("ascending", "fewest|least|lowest|smallest"),
  TOP("descending", "top|best|leading|highest|largest|biggest"),
  BOTTOM("ascending", "bottom|worst|lowest|smallest"),
  FIRST("first", "first"),
  BY("by", "by|ranked by|in terms of|based on"),
  PER(
      "per",
      """
      per|for each|in each|by each|from each|of each|at each|on each|with each|for every|in every|\
      grouped by|group by|broken down by|split by|does each|did each|has each|do each"""),
  SORTED("order", "sorted by|sort by|ordered by|order by|in order of|then by|then"),
  ASCENDING(
      "ascending",
      "asc|ascending|in ascending order|increasing|lowest first|smallest first|low to high|from lowest to highest"),
  DESCENDING(
      "descending",
      """
      desc|descending|in descending order|decreasing|highest first|largest first|biggest first|\
      most first|high to low|from highest to lowest"""),
  ALPHABETICAL("by name", "alphabetically|sorted alphabetically|in alphabetical order"),
  LIMIT("limit", "limit|limited to|first|top"),
  SHOWING(
      "fields follow",
      "show|showing|show me|including|include|along with|together with|plus|list|give me|tell me");

  /** The keywords that some words spell, and how many words that takes. */
  record Spelled(Keyword keyword, List<String> words) {}

  private static final Map<String, List<Spelled>> BY_FIRST_WORD =
      Stream.of(values())
          .flatMap(Keyword::spellings)
          .collect(Collectors.groupingBy(spelled -> spelled.words().getFirst()));

  private final String meaning;
  private final String phrases;

  Keyword(String meaning, String phrases) {
    this.meaning = meaning;
    this.phrases = phrases;
  }

  private Stream<Spelled> spellings() {
    return Stream.of(phrases.split("\\|"))
        .map(phrase -> new Spelled(this, List.of(phrase.replace("e's", "e 's").split(" "))));
  }

  static List<Spelled> startingWith(String word) {
    return BY_FIRST_WORD.getOrDefault(word, List.of());
  }

  /** Whether {@code word} is one of the small words that hold a sentence together. */
  static boolean isStructural(String word) {
    return startingWith(word).stream()
        .anyMatch(spelled -> spelled.words().size() == 1 && spelled.keyword().isStructural());
  }

  /** The rest are ordinary words too, so they may be somebody's data. */
  boolean isStructural() {
    return compareTo(VERB) < 0 || (compareTo(NOT) >= 0 && compareTo(OF) <= 0);
  }

  String meaning() {
    return meaning;
  }
}
