<?xml version="1.0" encoding="utf-8"?>
<Behavior Version="5">
  <Node Class="Behaviac.Design.Nodes.Behavior" AgentType="Tank" Blackboard="Supply" Domains="" Enable="true" HasOwnPrefabData="false" Id="-1" PrefabName="" PrefabNodeId="-1" TidyExits="true">
    <Comment Background="NoColor" Text="" />
    <Parameters>
      <Parameter Name="_$local_task_param_$_0" Type="System.Int32" DefaultValue="0" DisplayName="shots" Desc="How many shells to fire." Display="false" />
    </Parameters>
    <DescriptorRefs value="0:" />
    <Connector Identifier="GenericChildren">
      <Node Class="PluginBehaviac.Nodes.Task" Enable="true" HasOwnPrefabData="false" Id="0" PrefabName="" PrefabNodeId="-1" Prototype="Self.Tank::Attack(0)">
        <Comment Background="Violet" Text="The caller says how many shots" />
        <Connector Identifier="GenericChildren">
          <Node Class="PluginBehaviac.Nodes.Sequence" Enable="true" HasOwnPrefabData="false" Id="1" PrefabName="" PrefabNodeId="-1">
            <Comment Background="NoColor" Text="" />
            <Connector Identifier="GenericChildren">
              <Node Class="Espalier.MoveTo" Enable="true" HasOwnPrefabData="false" Id="2" PrefabName="" PrefabNodeId="-1" Radius="const float 8" Target="espalier::Object @Key.Combat::target" Timeout="const float 0">
                <Comment Background="NoColor" Text="" />
              </Node>
              <Node Class="Espalier.PassLoop" Count="int Self.Tank::_$local_task_param_$_0" Enable="true" HasOwnPrefabData="false" Id="3" PrefabName="" PrefabNodeId="-1" Timeout="const float -1">
                <Comment Background="NoColor" Text="" />
                <Connector Identifier="GenericChildren">
                  <Node Class="PluginBehaviac.Nodes.Sequence" HasOwnPrefabData="false" Id="4" PrefabName="../Prefabs/shoot" PrefabNodeId="0">
                    <Comment Background="Gray" Text="Prefab[shoot]" />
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