auth:
  jwt:
    secret: ${JWT_SECRET}
  approvers:
    managers: { claim: roles, contains: manager }
