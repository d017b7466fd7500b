# With this file, refunds go to the group that auth.yaml defines.
vars:
  refund_gate: { name: refund, approvers: managers }
