/** The supply-chain sample's two commands. Its other capabilities are templates in the model. */
package dev.foundgine.samples.supplychain;
