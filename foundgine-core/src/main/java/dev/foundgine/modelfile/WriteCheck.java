package dev.foundgine.modelfile;

import dev.foundgine.model.Capability;
import dev.foundgine.model.Entity;
import dev.foundgine.model.Model;
import dev.foundgine.model.Role;
import dev.foundgine.model.WriteGrant;
import dev.foundgine.resolution.Formulas;
import dev.foundgine.syntax.Names;
import java.util.Optional;

/** The checks of write grants and commands that need the whole model. */
record WriteCheck(Model model, Faults faults) {

  void run() {
    model
        .roles()
        .all()
        .forEach(role -> role.writes().forEach((entity, grant) -> check(role, entity, grant)));
    for (var capability : model.capabilities().all()) {
      if (capability instanceof Capability.Command command) {
        faults
            .declared(model.roles(), command.role(), command.at(), "There is no role")
            .filter(Role::allTenants)
            .ifPresent(
                role ->
                    faults.error(
                        command.at(),
                        "A command stays within its caller's tenant, but "
                            + Names.quote(role.name())
                            + " has allTenants.",
                        "Give it a role of its own."));
      }
    }
  }

  private void check(Role role, Entity entity, WriteGrant grant) {
    if (entity.key().isEmpty()) {
      faults.error(
          grant.at(),
          entity.name() + " has no key, so a write could not say which rows it changed.",
          "Give it a 'key'.");
    } else if (role.write(model, entity).isEmpty() && !faults.mentionsDropped(entity.name())) {
      faults.error(
          grant.at(),
          entity.name() + " is shared by all tenants, so only a role with allTenants may write it.",
          "Remove the grant, or give the role allTenants: true.");
    }
    if ((grant.update() != null || grant.delete()) && !role.mayRead(entity)) {
      faults.error(
          grant.at(),
          "Updates and deletes reach only rows that the role can read, and it may not read "
              + entity.name()
              + ".",
          "Add it under 'read'.");
    }
    var formulas = new PolicyCheck(model, faults);
    Optional.ofNullable(grant.where()).ifPresent(where -> formulas.check(entity, where));
    Optional.ofNullable(grant.create())
        .ifPresent(
            create ->
                create
                    .set()
                    .forEach(
                        (field, value) ->
                            formulas.report(
                                () -> Formulas.checkValue(model, entity, field, value, true))));
    Optional.ofNullable(grant.update())
        .ifPresent(
            update ->
                update
                    .set()
                    .forEach(
                        (field, value) ->
                            formulas.report(
                                () -> Formulas.checkValue(model, entity, field, value, false))));
    var approval = grant.approval();
    if (approval != null) {
      Optional.ofNullable(approval.when()).ifPresent(when -> formulas.check(entity, when));
      approval
          .by()
          .forEach(name -> faults.declared(model.roles(), name, grant.at(), "There is no role"));
    }
  }
}
