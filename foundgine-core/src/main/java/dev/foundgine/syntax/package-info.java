/** Text to trees: JSON, expressions and names. Nothing here knows a model. */
package dev.foundgine.syntax;
