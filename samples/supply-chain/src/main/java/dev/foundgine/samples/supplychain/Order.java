package dev.foundgine.samples.supplychain;

import java.math.BigDecimal;

/** What both commands answer with. */
record Order(int id, String status, BigDecimal totalAmount) {}
