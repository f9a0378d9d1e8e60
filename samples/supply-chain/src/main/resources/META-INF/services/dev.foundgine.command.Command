dev.foundgine.samples.supplychain.PlaceOrder
dev.foundgine.samples.supplychain.CancelOrder
