<Behavior Version="5">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Drummer" Enable="true" Id="-1">
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Wait" Enable="true" Id="0" Time="const int 300" />
    </Connector>
  </Node>
</Behavior>
