<Behavior Version="5">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Drummer" Enable="true" Id="-1">
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.DecoratorLoop" Count="const int -1" DecorateWhenChildEnds="true" Enable="true" Id="0">
        <Comment Text="Beats after a wait in a subtree, and after one from a prefab" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.SelectorLoop" Enable="true" Id="1">
            <Connector Identifier="GenericChildren">
              <Node Class="PluginBehaviac.Nodes.WithPrecondition" Enable="true" Id="2">
                <Connector Identifier="Precondition">
                  <Node Class="PluginBehaviac.Nodes.True" Enable="true" Id="3" />
                </Connector>
                <Connector Identifier="Action">
                  <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" Id="4">
                    <Connector Identifier="GenericChildren">
                      <Node Class="Behaviac.Design.Nodes.ReferencedBehavior" Enable="true" Id="5" ReferenceBehavior="const string &quot;rest&quot;" />
                      <Node Class="PluginBehaviac.Nodes.Compute" Enable="true" Id="6" Operator="Add" Opl="int Self.Drummer::beats" Opr1="int Self.Drummer::beats" Opr2="const int 1" />
                      <Node Class="PluginBehaviac.Nodes.Wait" Id="7" PrefabName="../Prefabs/pause" PrefabNodeId="0" />
                      <Node Class="PluginBehaviac.Nodes.Compute" Enable="true" Id="8" Operator="Add" Opl="int Self.Drummer::beats" Opr1="int Self.Drummer::beats" Opr2="const int 1" />
                    </Connector>
                  </Node>
                </Connector>
              </Node>
            </Connector>
          </Node>
        </Connector>
      </Node>
    </Connector>
  </Node>
</Behavior>
